muster_fuzzer(client LIBRARIES client INTERNALS clients/lib)
