muster_fuzzer(json LIBRARIES muster_content)
