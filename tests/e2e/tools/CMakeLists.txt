muster_test(tools LIBRARIES proto support)
add_dependencies(test-tools muster muster-bot)
