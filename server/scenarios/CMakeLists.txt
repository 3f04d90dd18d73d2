file(GLOB embedded CONFIGURE_DEPENDS types.json demos/*.json demos/*.lua)
set(source ${CMAKE_CURRENT_BINARY_DIR}/built_in.c)
add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${embedded}
    VERBATIM)
add_library(muster_scenarios STATIC ${source})
target_include_directories(muster_scenarios PUBLIC include)

if(MUSTER_SERVER)
    file(GLOB starter CONFIGURE_DEPENDS starter/* ${PROJECT_SOURCE_DIR}/docs/scenario.schema.json
        ${PROJECT_SOURCE_DIR}/docs/muster.d.lua)
    add_custom_command(OUTPUT starter.c
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=starter.c "-DSTARTER=${starter}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
        DEPENDS embed.cmake ${starter}
        VERBATIM)
    add_library(muster_starter STATIC starter.c)
    target_link_libraries(muster_starter PUBLIC muster_scenarios)
endif()
