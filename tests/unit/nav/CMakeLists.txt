muster_test(nav LIBRARIES sim content support INTERNALS server/sim)
