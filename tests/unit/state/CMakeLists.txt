muster_test(state LIBRARIES muster_support muster_sim_commander INTERNALS server/sim/world)
