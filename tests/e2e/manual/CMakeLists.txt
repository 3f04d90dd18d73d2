set(pages pages cookbook)
# These open windows, and SDL's drivers are not clean under the sanitizers.
if(TARGET muster-play AND NOT MUSTER_SANITIZE)
    list(APPEND pages tutorial)
    # The README's commands build in this one folder.
    if(PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
        list(APPEND pages readme)
    endif()
endif()

foreach(page ${pages})
    muster_python_test(manual-${page} test_${page}.py MUSTER=$<TARGET_FILE:muster>
        PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e/schema)
endforeach()
add_test(NAME manual-key-tables
    COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/docs/key_tables.py --check)
