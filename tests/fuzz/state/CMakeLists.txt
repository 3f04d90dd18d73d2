muster_fuzzer(state LIBRARIES muster_content muster_sim_rules INTERNALS server/sim/world)
