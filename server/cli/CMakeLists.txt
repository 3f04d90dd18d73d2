file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(muster ${sources})
install(TARGETS muster)
target_compile_definitions(muster PRIVATE _GNU_SOURCE)
target_link_libraries(muster PRIVATE
    muster_program muster_common muster_proto muster_sim muster_pool muster_content muster_report muster_store
    muster_replicate muster_match muster_log muster_net muster_host muster_web muster_admin muster_starter)
