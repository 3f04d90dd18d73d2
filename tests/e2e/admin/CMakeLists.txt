muster_test(admin LIBRARIES muster_client muster_support INTERNALS tests/e2e/serve)
target_sources(test-admin PRIVATE ../serve/harness.c)
add_dependencies(test-admin muster muster-bot)
# Most of its time goes in waiting for timeouts.
set_property(TEST admin APPEND PROPERTY ENVIRONMENT CRITERION_JOBS=6)
