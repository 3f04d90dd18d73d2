file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(muster ${sources})
install(TARGETS muster)
target_compile_definitions(muster PRIVATE _GNU_SOURCE)
target_link_libraries(muster PRIVATE
    common proto sim pool content report store replicate match log net hall admin)
