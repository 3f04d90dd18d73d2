# The linker sends the loader's calls to these getters through list_keys.c.
add_executable(list-keys list_keys.c)
target_link_libraries(list-keys PRIVATE muster_content)
target_include_directories(list-keys PRIVATE ${PROJECT_SOURCE_DIR}/server/content)
target_link_options(list-keys PRIVATE LINKER:--wrap=json_get,--wrap=json_need,--wrap=json_choice)

muster_python_test(schema test_schema.py LIST_KEYS=$<TARGET_FILE:list-keys>)
