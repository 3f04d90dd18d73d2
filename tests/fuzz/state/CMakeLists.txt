muster_fuzzer(state LIBRARIES muster_content muster_sim INTERNALS server/sim)
