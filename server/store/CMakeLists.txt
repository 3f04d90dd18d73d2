pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd>=1.4)
muster_library(muster_store PUBLIC muster_content muster_proto muster_sim PRIVATE muster_replicate
    muster_platform PkgConfig::zstd)
target_compile_definitions(muster_store PRIVATE _GNU_SOURCE)
