muster_library(muster_sim PUBLIC muster_common)

# The vector loops a second time, for processors with AVX2. The program chooses when it runs.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MUSTER_PORTABLE)
    file(GLOB lanes CONFIGURE_DEPENDS crowd/lanes/*.c)
    add_library(muster_sim_avx2 OBJECT ${lanes})
    target_include_directories(muster_sim_avx2 PRIVATE . include)
    target_link_libraries(muster_sim_avx2 PRIVATE muster_common)
    target_compile_options(muster_sim_avx2 PRIVATE -mavx2)
    target_sources(muster_sim PRIVATE $<TARGET_OBJECTS:muster_sim_avx2>)
    target_compile_definitions(muster_sim PRIVATE CROWD_HAS_AVX2)
endif()
