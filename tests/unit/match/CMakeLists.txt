muster_test(match LIBRARIES muster_match muster_client muster_pool muster_support INTERNALS
    clients/lib)
