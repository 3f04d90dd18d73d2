if(WIN32)
    muster_library(muster_test_runner PUBLIC muster_program)
    add_library(PkgConfig::criterion ALIAS muster_test_runner)
endif()
