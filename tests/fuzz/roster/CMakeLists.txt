muster_fuzzer(roster LIBRARIES muster_hall muster_pool INTERNALS server/hall)
