muster_test(scale LIBRARIES muster_support muster_scenes)
