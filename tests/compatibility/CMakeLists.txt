pkg_check_modules(compatibility_libraries REQUIRED IMPORTED_TARGET libcjson libzstd)
muster_test(compatibility LIBRARIES muster_store muster_client muster_support
    PkgConfig::compatibility_libraries)
add_dependencies(test-compatibility muster)
