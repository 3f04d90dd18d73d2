muster_fuzzer(path-queries LIBRARIES content)
