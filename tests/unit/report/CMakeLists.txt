pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
muster_test(report LIBRARIES report support PkgConfig::cjson m INTERNALS server/report)
