# The linker sends the loader's calls to these getters through list_keys.c.
add_executable(list-keys list_keys.c)
target_link_libraries(list-keys PRIVATE muster_content)
target_include_directories(list-keys PRIVATE ${PROJECT_SOURCE_DIR}/server/content)
target_link_options(list-keys PRIVATE LINKER:--wrap=json_get,--wrap=json_need,--wrap=json_choice)

add_test(NAME schema COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_schema.py)
add_test(NAME scenario-examples
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_examples.py)
add_test(NAME key-tables COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/docs/key_tables.py --check)
foreach(test schema scenario-examples)
    muster_guard_test(${test})
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT
        LIST_KEYS=$<TARGET_FILE:list-keys> MUSTER=$<TARGET_FILE:muster>)
endforeach()
