if(TARGET muster-play)
    muster_test(play LIBRARIES muster_client muster_support)
    add_dependencies(test-play muster muster-play)
endif()
