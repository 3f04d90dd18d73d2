muster_test(new LIBRARIES muster_support muster_content)
add_dependencies(test-new muster)
