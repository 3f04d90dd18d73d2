find_package(Threads REQUIRED)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
muster_library(hall PUBLIC net match content log PkgConfig::uv
    PRIVATE store report pool Threads::Threads)
target_compile_definitions(hall PRIVATE _GNU_SOURCE)
