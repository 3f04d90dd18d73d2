# Plain programs, because Criterion's runner crashes under ThreadSanitizer.
find_package(Threads REQUIRED)
add_executable(muster-pool-stress pool_stress.c)
target_link_libraries(muster-pool-stress PRIVATE pool Threads::Threads)
add_test(NAME pool-stress COMMAND muster-pool-stress)
muster_guard_test(pool-stress)
