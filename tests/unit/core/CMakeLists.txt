muster_test(core LIBRARIES support INTERNALS server/sim)
