muster_test(common LIBRARIES common)
