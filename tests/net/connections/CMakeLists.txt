muster_test(net-connections LIBRARIES muster_net muster_simnet)
