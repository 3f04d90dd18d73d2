muster_test(core LIBRARIES muster_support INTERNALS server/sim)
