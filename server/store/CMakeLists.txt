pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
muster_library(store PUBLIC content proto sim PRIVATE replicate PkgConfig::zstd)
target_compile_definitions(store PRIVATE _GNU_SOURCE)
