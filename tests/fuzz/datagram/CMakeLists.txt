muster_fuzzer(datagram LIBRARIES net simnet)
