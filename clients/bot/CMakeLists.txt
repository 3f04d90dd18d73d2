file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(muster-bot ${sources})
target_link_libraries(muster-bot PRIVATE muster_shared muster_common muster_program)
install(TARGETS muster-bot)
