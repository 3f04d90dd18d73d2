pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
muster_library(admin PUBLIC hall PRIVATE PkgConfig::websockets)
target_compile_definitions(admin PRIVATE _GNU_SOURCE)
