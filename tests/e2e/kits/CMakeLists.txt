set(kit_tests bindings python_vectors python_play)
# LÖVE and Mono are not sanitized, so they cannot load a library that is.
if(NOT MUSTER_SANITIZE)
    list(APPEND kit_tests love unity)
endif()

foreach(test ${kit_tests})
    string(REPLACE _ - name kit-${test})
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${test}.py)
    muster_guard_test(${name})
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
        MUSTER=$<TARGET_FILE:muster> MUSTER_LIBRARY=$<TARGET_FILE:muster_shared>
        PYTHONPATH=${PROJECT_SOURCE_DIR}/clients/python)
endforeach()
