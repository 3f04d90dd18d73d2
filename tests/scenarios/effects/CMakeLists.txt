muster_test(effects LIBRARIES muster_support muster_pool)
