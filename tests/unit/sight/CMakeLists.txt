muster_test(sight LIBRARIES common m)
