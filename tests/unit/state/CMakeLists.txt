muster_test(state LIBRARIES support INTERNALS server/sim)
