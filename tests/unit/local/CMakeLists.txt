muster_test(local LIBRARIES muster_client muster_support)
target_link_options(test-local PRIVATE LINKER:--wrap=calloc,--wrap=realloc)
