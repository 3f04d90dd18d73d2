# The example in the library's manual, built as a user would build it.
set(manual ${PROJECT_SOURCE_DIR}/docs/client-library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} page)
string(REGEX MATCH "```c\n([^`]*)```" example "${page}")
file(CONFIGURE OUTPUT example.c CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(manual-example ${CMAKE_CURRENT_BINARY_DIR}/example.c)
target_link_libraries(manual-example PRIVATE muster_shared)

pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
muster_test(client-programs LIBRARIES muster_shared muster_support PkgConfig::cjson)
target_compile_definitions(test-client-programs PRIVATE MANUAL_EXAMPLE="$<TARGET_FILE:manual-example>")
add_dependencies(test-client-programs muster muster-bot muster-reinforcements manual-example)
