find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/local[a-z_]*\\.c$")
add_library(muster_client_objects OBJECT ${sources})
target_compile_definitions(muster_client_objects PRIVATE MUSTER_EXPORTS)
target_include_directories(muster_client_objects PUBLIC include)
target_link_libraries(muster_client_objects PUBLIC muster_proto PkgConfig::sodium PkgConfig::enet
    Threads::Threads PRIVATE muster_platform)
if(MUSTER_OFFLINE)
    target_sources(muster_client_objects PRIVATE local.c local_match.c)
    target_link_libraries(muster_client_objects PRIVATE muster_match muster_store)
else()
    target_sources(muster_client_objects PRIVATE local_absent.c)
endif()

# For tests, which look inside.
add_library(muster_client STATIC)
target_link_libraries(muster_client PUBLIC muster_client_objects)

# libmuster.so. Everything is hidden but what the public headers mark.
add_library(muster_shared SHARED)
target_link_libraries(muster_shared PRIVATE muster_client_objects)
target_include_directories(muster_shared PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(muster_shared PROPERTIES OUTPUT_NAME muster VERSION ${PROJECT_VERSION}
    SOVERSION 0)
if(WIN32)
    set_target_properties(muster_shared PROPERTIES PREFIX "") # muster.dll
endif()

set_target_properties(muster_shared PROPERTIES EXPORT_NAME muster INSTALL_RPATH "")
add_library(muster::muster ALIAS muster_shared)
install(TARGETS muster_shared EXPORT muster INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)

# find_package(muster) gives muster::muster.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/muster)
install(EXPORT muster NAMESPACE muster:: FILE musterConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(musterConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/musterConfigVersion.cmake DESTINATION ${package_folder})

# Its paths start from its own folder, so that the installed tree can be moved.
file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(muster.pc.in muster.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/muster.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
