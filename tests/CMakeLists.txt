if(NOT WIN32)
    pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
endif()

add_compile_definitions(_GNU_SOURCE
    MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    MUSTER_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
    MUSTER_DATA_DIR="${PROJECT_SOURCE_DIR}/../shared/data")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# Criterion exits with 0 after a leak, and when it ran nothing, so both are caught here.
function(muster_guard_test name)
    set_tests_properties(${name} PROPERTIES TIMEOUT 420
        ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=print_stacktrace=1"
        FAIL_REGULAR_EXPRESSION "Tested: 0 ;(ERROR|WARNING): [A-Za-z]+Sanitizer;runtime error:")
endfunction()

# One Criterion program, test-NAME, from the current folder's sources.
# INTERNALS names source folders whose private headers it may include. Tests of links, pipes and
# signals go in *posix_test.c, which Windows leaves out.
function(muster_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;INTERNALS")
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "posix_test.c$")
    endif()
    add_executable(test-${name} ${sources})
    target_link_libraries(test-${name} PRIVATE PkgConfig::criterion ${arg_LIBRARIES})
    list(TRANSFORM arg_INTERNALS PREPEND ${PROJECT_SOURCE_DIR}/)
    target_include_directories(test-${name} PRIVATE ${arg_INTERNALS})
    add_test(NAME ${name} COMMAND test-${name})
    muster_guard_test(${name})
endfunction()

# A file of Python tests in the current folder, with these NAME=VALUE in its environment.
function(muster_python_test name file)
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    muster_guard_test(${name})
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ${ARGN})
endfunction()

# The current folder as fuzz-NAME: a libFuzzer program with MUSTER_FUZZ, and otherwise a test that
# replays the folder's corpus/.
function(muster_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;INTERNALS")
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_executable(fuzz-${name} ${sources})
    target_link_libraries(fuzz-${name} PRIVATE muster_fuzz_target ${arg_LIBRARIES})
    list(TRANSFORM arg_INTERNALS PREPEND ${PROJECT_SOURCE_DIR}/)
    target_include_directories(fuzz-${name} PRIVATE ${arg_INTERNALS})
    if(NOT MUSTER_FUZZ)
        add_test(NAME corpus-${name} COMMAND fuzz-${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus)
        muster_guard_test(corpus-${name})
    endif()
endfunction()

if(WIN32)
    # The others start Linux programs. tests/release/windows/ does their job under Wine.
    foreach(folder windows support bench/scenes unit scenarios)
        add_subdirectory(${folder})
    endforeach()
else()
    muster_subfolders()
endif()
