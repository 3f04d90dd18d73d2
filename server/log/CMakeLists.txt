find_package(Threads REQUIRED)
muster_library(muster_log PUBLIC muster_common PRIVATE Threads::Threads)
target_compile_definitions(muster_log PRIVATE _GNU_SOURCE)
