muster_test(game LIBRARIES rig support INTERNALS clients/lib)
