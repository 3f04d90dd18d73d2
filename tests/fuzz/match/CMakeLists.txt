muster_fuzzer(match LIBRARIES match content)
