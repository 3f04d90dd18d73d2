file(GLOB link_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/clients/lib/link*.c)
muster_test(net-hall LIBRARIES hall simnet support INTERNALS clients/lib)
target_sources(test-net-hall PRIVATE ${link_sources})
