muster_fuzzer(client LIBRARIES muster_client INTERNALS clients/lib)
