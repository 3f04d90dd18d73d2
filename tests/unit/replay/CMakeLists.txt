muster_test(replay LIBRARIES muster_store muster_support muster_client m INTERNALS server/store)
