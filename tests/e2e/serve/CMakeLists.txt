muster_test(serve LIBRARIES client support INTERNALS clients/lib)
add_dependencies(test-serve muster)
