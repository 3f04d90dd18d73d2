muster_test(tools LIBRARIES muster_proto muster_support)
add_dependencies(test-tools muster muster-bot)
