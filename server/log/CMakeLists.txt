find_package(Threads REQUIRED)
muster_library(log PUBLIC common PRIVATE Threads::Threads)
target_compile_definitions(log PRIVATE _GNU_SOURCE)
