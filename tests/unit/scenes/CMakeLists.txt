muster_test(scenes LIBRARIES muster_scenes muster_content m)
