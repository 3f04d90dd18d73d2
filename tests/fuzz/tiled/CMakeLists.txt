muster_fuzzer(tiled LIBRARIES content scenarios INTERNALS server/content)
