pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets>=4.0)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.72)
muster_library(muster_admin PUBLIC muster_host PRIVATE PkgConfig::websockets PkgConfig::microhttpd)
target_compile_definitions(muster_admin PRIVATE _GNU_SOURCE)
