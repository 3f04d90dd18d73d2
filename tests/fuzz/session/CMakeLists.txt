muster_fuzzer(session LIBRARIES muster_proto PkgConfig::sodium)
