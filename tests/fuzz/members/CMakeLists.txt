muster_fuzzer(members LIBRARIES match content)
