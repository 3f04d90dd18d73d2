muster_test(path LIBRARIES content support)
add_dependencies(test-path muster)
