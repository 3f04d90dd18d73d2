muster_test(path LIBRARIES muster_content muster_support)
add_dependencies(test-path muster)
