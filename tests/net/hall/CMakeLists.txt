muster_test(net-hall LIBRARIES hall client simnet support INTERNALS clients/lib)
