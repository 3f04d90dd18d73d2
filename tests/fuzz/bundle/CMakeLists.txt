pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
muster_fuzzer(bundle LIBRARIES content scenarios PkgConfig::zstd INTERNALS server/content)
