muster_test(rules LIBRARIES muster_support muster_pool)
