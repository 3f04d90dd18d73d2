muster_fuzzer(save LIBRARIES store)
