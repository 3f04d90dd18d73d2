muster_test(game LIBRARIES muster_testbed muster_support INTERNALS clients/lib)
