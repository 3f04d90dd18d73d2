muster_fuzzer(saved_sessions LIBRARIES muster_host muster_pool INTERNALS server/host)
