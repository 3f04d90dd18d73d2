pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
muster_test(behaviour LIBRARIES muster_support PkgConfig::cjson)
