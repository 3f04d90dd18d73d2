find_package(Threads REQUIRED)
pkg_check_modules(content_libraries REQUIRED IMPORTED_TARGET libcjson expat zlib libzstd libsodium)
muster_library(content PUBLIC sim PRIVATE scenarios PkgConfig::content_libraries Threads::Threads)
target_compile_definitions(content PRIVATE _GNU_SOURCE)
