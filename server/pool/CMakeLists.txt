find_package(Threads REQUIRED)
muster_library(muster_pool PUBLIC muster_common PRIVATE Threads::Threads)
target_compile_definitions(muster_pool PRIVATE _GNU_SOURCE)
