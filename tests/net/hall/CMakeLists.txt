muster_test(net-hall LIBRARIES hall store pool client simnet support INTERNALS clients/lib server/hall)
