muster_python_test(web-port test_web_port.py MUSTER=$<TARGET_FILE:muster>
    MUSTER_BOT=$<TARGET_FILE:muster-bot> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../kits)
