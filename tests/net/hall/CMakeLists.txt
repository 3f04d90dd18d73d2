muster_test(net-hall LIBRARIES muster_hall muster_store muster_pool muster_client muster_simnet
    muster_support INTERNALS clients/lib server/hall)
