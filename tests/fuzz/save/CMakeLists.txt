muster_fuzzer(save LIBRARIES muster_store)
