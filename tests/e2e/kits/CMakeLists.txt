set(kit_tests bindings)
# Python, LÖVE and Mono are not sanitized, so they cannot load a library that is.
if(NOT MUSTER_SANITIZE)
    list(APPEND kit_tests python love unity)
endif()

foreach(test ${kit_tests})
    muster_python_test(kit-${test} test_${test}.py MUSTER=$<TARGET_FILE:muster>
        MUSTER_LIBRARY=$<TARGET_FILE:muster_shared> PYTHONPATH=${PROJECT_SOURCE_DIR}/clients/python)
endforeach()
