# Plain programs, because Criterion's runner crashes under ThreadSanitizer.
add_executable(muster-hashes hashes.c busy_scenes.c)
target_link_libraries(muster-hashes PRIVATE muster_scenes muster_content muster_pool m)
add_test(NAME determinism COMMAND muster-hashes 1 2 5)
muster_guard_test(determinism)
muster_python_test(golden test_golden.py MUSTER_HASHES=$<TARGET_FILE:muster-hashes>)

find_package(Threads REQUIRED)
add_executable(muster-pool-stress pool_stress.c)
target_link_libraries(muster-pool-stress PRIVATE muster_pool Threads::Threads)
add_test(NAME pool-stress COMMAND muster-pool-stress)
muster_guard_test(pool-stress)
