muster_fuzzer(tiled LIBRARIES muster_content muster_scenarios INTERNALS server/content)
