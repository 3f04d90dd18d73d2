muster_test(replay LIBRARIES store support client m INTERNALS server/store)
