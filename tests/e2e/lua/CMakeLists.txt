muster_python_test(lua-tools test_tools.py MUSTER=$<TARGET_FILE:muster>
    LIST_KEYS=$<TARGET_FILE:list-keys> PYTHONPATH=${PROJECT_SOURCE_DIR}/docs)
muster_python_test(lua-library test_library.py MUSTER=$<TARGET_FILE:muster>)
