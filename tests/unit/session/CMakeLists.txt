muster_test(session LIBRARIES proto support)
