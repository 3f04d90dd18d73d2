muster_test(store LIBRARIES store support)
