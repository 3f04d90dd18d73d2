muster_test(check LIBRARIES muster_support)
add_dependencies(test-check muster)
