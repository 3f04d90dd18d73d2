muster_fuzzer(roster LIBRARIES hall pool INTERNALS server/hall)
