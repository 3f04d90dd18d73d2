muster_fuzzer(roster LIBRARIES muster_host muster_pool INTERNALS server/host)
