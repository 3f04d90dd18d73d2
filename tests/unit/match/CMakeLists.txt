muster_test(match LIBRARIES match client support INTERNALS clients/lib)
