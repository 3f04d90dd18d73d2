muster_test(net-host LIBRARIES muster_net muster_simnet)
