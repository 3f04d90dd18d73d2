muster_test(codec LIBRARIES muster_proto muster_support)
add_subdirectory(appended)
