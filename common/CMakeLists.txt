file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(muster_common STATIC ${sources})
target_include_directories(muster_common PUBLIC include)
target_link_libraries(muster_common PUBLIC m)

add_subdirectory(platform)
