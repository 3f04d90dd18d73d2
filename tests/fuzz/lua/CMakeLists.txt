muster_fuzzer(lua LIBRARIES muster_content)
