muster_test(client LIBRARIES muster_client muster_replicate muster_support INTERNALS clients/lib)
target_compile_definitions(test-client PRIVATE LIBRARY_FILE="$<TARGET_FILE:muster_shared>")
add_dependencies(test-client muster_shared)
