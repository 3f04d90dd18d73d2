find_package(Threads REQUIRED)
muster_library(pool PUBLIC common PRIVATE Threads::Threads)
target_compile_definitions(pool PRIVATE _GNU_SOURCE)
