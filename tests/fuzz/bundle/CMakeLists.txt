pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
muster_fuzzer(bundle LIBRARIES muster_content muster_scenarios PkgConfig::zstd INTERNALS
    server/content)
