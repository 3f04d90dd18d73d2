muster_test(game LIBRARIES muster_rig muster_support INTERNALS clients/lib)
