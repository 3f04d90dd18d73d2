muster_test(state LIBRARIES muster_support INTERNALS server/sim)
