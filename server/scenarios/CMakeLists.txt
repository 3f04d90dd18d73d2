file(GLOB embedded CONFIGURE_DEPENDS types.json demos/*.json)
set(source ${CMAKE_CURRENT_BINARY_DIR}/built_in.c)
add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${embedded}
    VERBATIM)
add_library(muster_scenarios STATIC ${source})
target_include_directories(muster_scenarios PUBLIC include)
