if(TARGET muster-play)
    muster_test(play LIBRARIES client support)
    add_dependencies(test-play muster muster-play)
endif()
