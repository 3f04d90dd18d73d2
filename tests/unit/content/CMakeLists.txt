find_package(Threads REQUIRED)
pkg_check_modules(packers REQUIRED IMPORTED_TARGET zlib libzstd libsodium)
muster_test(content LIBRARIES muster_support muster_content PkgConfig::packers Threads::Threads)
