muster_test(log LIBRARIES muster_log muster_support)
