muster_test(codec LIBRARIES proto support)
