muster_fuzzer(session LIBRARIES proto PkgConfig::sodium)
