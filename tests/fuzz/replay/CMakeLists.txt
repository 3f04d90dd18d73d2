muster_fuzzer(replay LIBRARIES store client)
