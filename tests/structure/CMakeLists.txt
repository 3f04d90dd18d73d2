# The sanitizers change nothing that this looks at.
if(NOT MUSTER_SANITIZE)
    muster_python_test(cycles test_cycles.py MUSTER_BUILD=${PROJECT_BINARY_DIR})
    muster_python_test(frees test_frees.py MUSTER_BUILD=${PROJECT_BINARY_DIR})
endif()
