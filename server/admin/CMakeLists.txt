pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets>=4.0)
muster_library(muster_admin PUBLIC muster_host PRIVATE PkgConfig::websockets)
target_compile_definitions(muster_admin PRIVATE _GNU_SOURCE)
