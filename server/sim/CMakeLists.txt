muster_library(sim PUBLIC common)

# The vector loops a second time, for processors with AVX2. The program chooses when it runs.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MUSTER_PORTABLE)
    file(GLOB lanes CONFIGURE_DEPENDS crowd/lanes/*.c)
    add_library(sim_avx2 OBJECT ${lanes})
    target_include_directories(sim_avx2 PRIVATE . include)
    target_link_libraries(sim_avx2 PRIVATE common)
    target_compile_options(sim_avx2 PRIVATE -mavx2)
    target_sources(sim PRIVATE $<TARGET_OBJECTS:sim_avx2>)
    target_compile_definitions(sim PRIVATE CROWD_HAS_AVX2)
endif()
