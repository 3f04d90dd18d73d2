if(NOT MUSTER_PLAY)
    return()
endif()
pkg_check_modules(sdl IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18)
find_file(MUSTER_FONT DejaVuSans.ttf PATHS /usr/share/fonts NO_CMAKE_FIND_ROOT_PATH
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The font of muster-play")
if(NOT sdl_FOUND OR NOT MUSTER_FONT)
    message(WARNING "muster-play is left out: it needs SDL2 and SDL2_ttf, 2.0.18 or later, "
        "and DejaVuSans.ttf or -DMUSTER_FONT=FILE")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(muster-play ${sources})
target_include_directories(muster-play PRIVATE .)
# The intrinsics that SDL.h would pull in take longer to compile than all the rest.
target_compile_definitions(muster-play PRIVATE SDL_DISABLE_IMMINTRIN_H MUSTER_FONT="${MUSTER_FONT}")
target_link_libraries(muster-play PRIVATE muster_shared muster_common muster_program PkgConfig::sdl)
install(TARGETS muster-play)
