muster_test(economy LIBRARIES muster_support muster_pool)
