muster_fuzzer(json LIBRARIES content)
