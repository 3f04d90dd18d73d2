pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
muster_test(report LIBRARIES muster_report muster_support PkgConfig::cjson m INTERNALS
    server/report)
