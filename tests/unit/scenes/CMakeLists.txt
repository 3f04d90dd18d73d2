muster_test(scenes LIBRARIES scenes content m)
