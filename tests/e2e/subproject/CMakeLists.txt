# It only configures. tests/release/package.sh builds and runs the same game.
if(NOT MUSTER_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME subproject COMMAND ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR}
        -S ${CMAKE_CURRENT_SOURCE_DIR}/game -B ${CMAKE_CURRENT_BINARY_DIR}/game
        -DFETCHCONTENT_SOURCE_DIR_MUSTER=${PROJECT_SOURCE_DIR}
        -DGAME_SOURCE=${PROJECT_BINARY_DIR}/tests/e2e/client_programs/example.c)
    muster_guard_test(subproject)
endif()
