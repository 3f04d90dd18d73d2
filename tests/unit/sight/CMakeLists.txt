muster_test(sight LIBRARIES muster_common m)
