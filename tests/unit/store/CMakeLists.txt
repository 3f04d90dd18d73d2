muster_test(store LIBRARIES muster_store muster_support)
