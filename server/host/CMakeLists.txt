muster_library(muster_host PUBLIC muster_net muster_match muster_content muster_log PkgConfig::uv
    PRIVATE muster_store muster_report muster_pool muster_platform)
target_compile_definitions(muster_host PRIVATE _GNU_SOURCE)
