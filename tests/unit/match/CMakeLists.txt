muster_test(match LIBRARIES match client pool support INTERNALS clients/lib)
