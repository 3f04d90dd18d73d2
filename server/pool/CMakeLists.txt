muster_library(muster_pool PUBLIC muster_common PRIVATE muster_platform PkgConfig::uv)
target_compile_definitions(muster_pool PRIVATE _GNU_SOURCE)
