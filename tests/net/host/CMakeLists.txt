muster_test(net-host LIBRARIES muster_host muster_store muster_pool muster_client muster_simnet
    muster_support INTERNALS clients/lib server/host)
