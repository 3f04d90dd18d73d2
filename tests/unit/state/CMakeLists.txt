muster_test(state LIBRARIES muster_support muster_sim_rules INTERNALS server/sim/world)
