muster_test(admin LIBRARIES muster_client muster_support INTERNALS tests/e2e/serve)
target_sources(test-admin PRIVATE ../serve/harness.c)
add_dependencies(test-admin muster muster-bot)
