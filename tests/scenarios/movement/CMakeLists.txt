muster_test(movement LIBRARIES muster_support)
