muster_test(serve LIBRARIES muster_client muster_support INTERNALS clients/lib)
add_dependencies(test-serve muster muster-bot)
