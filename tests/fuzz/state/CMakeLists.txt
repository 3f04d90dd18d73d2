muster_fuzzer(state LIBRARIES content sim)
