muster_fuzzer(moving_ai LIBRARIES content scenarios INTERNALS server/content)
