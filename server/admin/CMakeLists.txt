pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.72)
muster_library(muster_admin PUBLIC muster_host PRIVATE muster_web muster_platform PkgConfig::microhttpd)
target_compile_definitions(muster_admin PRIVATE _GNU_SOURCE)
