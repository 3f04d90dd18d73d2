muster_test(log LIBRARIES log support)
