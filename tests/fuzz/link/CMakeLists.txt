muster_fuzzer(link LIBRARIES muster_client muster_simnet INTERNALS clients/lib)
