add_executable(muster-reinforcements reinforcements.c)
target_link_libraries(muster-reinforcements PRIVATE muster_shared)
set_target_properties(muster-reinforcements PROPERTIES OUTPUT_NAME reinforcements
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/examples BUILD_WITH_INSTALL_RPATH OFF)
