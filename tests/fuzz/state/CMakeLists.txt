muster_fuzzer(state LIBRARIES content sim INTERNALS server/sim)
