muster_test(common LIBRARIES muster_common)
