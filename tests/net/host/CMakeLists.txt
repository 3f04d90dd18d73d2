muster_test(net-host LIBRARIES net simnet)
