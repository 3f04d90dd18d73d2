muster_test(store LIBRARIES muster_store muster_support)
if(MUSTER_SANITIZE)
    target_compile_definitions(test-store PRIVATE MUSTER_SANITIZED)
endif()
