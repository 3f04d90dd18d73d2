muster_fuzzer(path-queries LIBRARIES muster_content)
