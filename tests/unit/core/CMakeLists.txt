muster_test(core LIBRARIES muster_support muster_sim_commander INTERNALS server/sim/world)
