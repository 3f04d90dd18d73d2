muster_fuzzer(state LIBRARIES muster_content muster_sim_commander INTERNALS server/sim/world)
