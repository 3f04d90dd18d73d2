muster_library(muster_log PUBLIC muster_common PRIVATE PkgConfig::uv)
target_compile_definitions(muster_log PRIVATE _GNU_SOURCE)
