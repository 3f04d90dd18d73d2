muster_fuzzer(link LIBRARIES client simnet INTERNALS clients/lib)
