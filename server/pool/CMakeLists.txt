muster_library(muster_pool PUBLIC muster_common PRIVATE PkgConfig::uv)
target_compile_definitions(muster_pool PRIVATE _GNU_SOURCE)
