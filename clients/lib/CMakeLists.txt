pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(client_objects OBJECT ${sources})
target_compile_definitions(client_objects PRIVATE MUSTER_EXPORTS)
target_include_directories(client_objects PUBLIC include)
target_link_libraries(client_objects PUBLIC proto PkgConfig::sodium PkgConfig::enet Threads::Threads)

# For tests, which look inside.
add_library(client STATIC)
target_link_libraries(client PUBLIC client_objects)

# libmuster.so. Everything is hidden but what the public headers mark.
add_library(muster_shared SHARED)
target_link_libraries(muster_shared PRIVATE client_objects)
target_include_directories(muster_shared PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(muster_shared PROPERTIES OUTPUT_NAME muster VERSION ${PROJECT_VERSION}
    SOVERSION 0)
