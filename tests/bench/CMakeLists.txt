add_subdirectory(scenes)
if(NOT MUSTER_BENCH)
    return()
endif()

enable_language(CXX)
find_path(recast_headers DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c peer/*.cpp)
add_executable(muster-bench ${sources})
target_compile_features(muster-bench PRIVATE cxx_std_17)
target_compile_definitions(muster-bench PRIVATE
    BENCH_BUILD="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, ${CMAKE_BUILD_TYPE}")
# The paths benchmark asks the simulation's planner directly.
target_link_libraries(muster-bench PRIVATE muster_sim_nav)
target_include_directories(muster-bench SYSTEM PRIVATE ${recast_headers})
target_link_libraries(muster-bench PRIVATE muster_scenes muster_content muster_pool m DetourCrowd
    Detour Recast)
# The peer includes our C headers, which mix enumerations and integers as C allows.
target_compile_options(muster-bench PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-extra>)
# The network benchmarks feed the client library's decoder directly.
target_include_directories(muster-bench PRIVATE ${PROJECT_SOURCE_DIR}/clients/lib)
target_link_libraries(muster-bench PRIVATE muster_testbed)
