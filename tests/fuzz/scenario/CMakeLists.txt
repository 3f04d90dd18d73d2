muster_fuzzer(scenario LIBRARIES content scenarios INTERNALS server/content)
