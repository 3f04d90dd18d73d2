muster_test(nav LIBRARIES muster_sim muster_content muster_support INTERNALS server/sim)
