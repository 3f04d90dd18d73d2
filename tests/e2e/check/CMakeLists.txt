muster_test(check LIBRARIES support)
add_dependencies(test-check muster)
