cmake_minimum_required(VERSION 3.22)
project(muster VERSION 0.1.0 LANGUAGES C DESCRIPTION "An authoritative game-AI server")

option(MUSTER_SERVER "Build the server" ON)
option(MUSTER_CLIENT "Build the client library and muster-bot" ON)
option(MUSTER_OFFLINE "Put the simulation in the client library, for local: addresses"
    ${MUSTER_SERVER})
option(MUSTER_PLAY "Build muster-play, which needs SDL2" ${PROJECT_IS_TOP_LEVEL})
option(MUSTER_TESTS "Build the tests, which need every other part" OFF)
option(MUSTER_BENCH "Build the benchmarks, which need Recast and a C++ compiler" OFF)
option(MUSTER_FUZZ "Link the fuzz targets with libFuzzer (clang only)" OFF)
option(MUSTER_WERROR "Treat warnings as errors" OFF)
option(MUSTER_PORTABLE "Leave out the AVX2 loops" OFF)
set(MUSTER_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(MSVC)
    message(FATAL_ERROR "Muster is written for gcc and clang: on Windows, use MinGW-w64")
endif()
if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT MUSTER_WASM)
    message(FATAL_ERROR "Muster needs a 64-bit target: others round floats differently")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g -DNDEBUG")
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT MUSTER_WASM)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

# Installed programs find libmuster.so under any prefix. They are linked with that search path from
# the start: CMake would otherwise pad it with empty entries, which stand for the working folder.
if(NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(origin $ORIGIN)
    if(APPLE)
        set(origin @loader_path)
    endif()
    set(CMAKE_INSTALL_RPATH ${origin}/${bin_to_lib} ${origin}/../lib)
    list(REMOVE_DUPLICATES CMAKE_INSTALL_RPATH)
endif()
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Fused multiply-add would make results depend on the compiler and the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wundef
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 12)
    add_compile_options(-Wno-missing-field-initializers) # it misreads nested initializers
endif()
add_compile_definitions(MUSTER_VERSION="${PROJECT_VERSION}")
if(MINGW)
    # The compiler's own libraries are not on users' machines.
    add_link_options(-static)
    add_compile_definitions(_WIN32_WINNT=0x0A00 _USE_MATH_DEFINES __USE_MINGW_ANSI_STDIO
        _POSIX_THREAD_SAFE_FUNCTIONS=200112L)
    # gcc cannot align Windows' stack for AVX, yet spills to it as if it had.
    add_compile_options($<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
endif()
if(MUSTER_WERROR)
    add_compile_options(-Werror)
endif()
if(MUSTER_SANITIZE)
    # Undefined behaviour is only printed unless recovery is off.
    add_compile_options(-fsanitize=${MUSTER_SANITIZE} -fno-sanitize-recover=all
        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${MUSTER_SANITIZE})
endif()
if(MUSTER_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Makes the current folder a static library. Only its include/ is visible to others, and only
# what it names here is visible to it, so the build enforces who may depend on whom.
function(muster_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC include PRIVATE .)
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Adds every folder below the current one that has a CMakeLists.txt.
function(muster_subfolders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list ${lists})
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

if(VCPKG_TOOLCHAIN)
    # vcpkg's ENet has no pkg-config file.
    find_path(ENET_HEADERS enet/enet.h REQUIRED)
    find_library(ENET_LIBRARY enet REQUIRED)
    add_library(PkgConfig::enet INTERFACE IMPORTED GLOBAL)
    target_include_directories(PkgConfig::enet INTERFACE ${ENET_HEADERS})
    target_link_libraries(PkgConfig::enet INTERFACE ${ENET_LIBRARY}
        "$<$<PLATFORM_ID:Windows>:ws2_32;winmm>")
elseif(NOT MUSTER_WASM)
    pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet>=1.3.13)
endif()

add_subdirectory(common)
add_subdirectory(proto)
if(MUSTER_SERVER OR MUSTER_OFFLINE)
    add_subdirectory(server)
endif()
if(MUSTER_CLIENT)
    add_subdirectory(clients)
endif()
if(MUSTER_TESTS)
    set(CMAKE_BUILD_WITH_INSTALL_RPATH OFF)
    enable_testing()
    add_subdirectory(tests)
endif()

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(MUSTER_SERVER)
    install(FILES docs/scenario.schema.json docs/muster.d.lua server/scenarios/types.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/muster)
    install(DIRECTORY server/scenarios/demos DESTINATION ${CMAKE_INSTALL_DATADIR}/muster)
    # `./dev web` builds these, with a toolchain that the server does not need.
    install(DIRECTORY build/share/muster/web build/share/muster/console
        DESTINATION ${CMAKE_INSTALL_DATADIR}/muster OPTIONAL)
    # A plugin since that version, which dpkg-shlibdeps cannot see.
    if(websockets_VERSION VERSION_GREATER_EQUAL 4.1)
        set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-uv)
    endif()
endif()
if(TARGET muster-play)
    list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
    list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Muster project")
set(CPACK_PACKAGE_DESCRIPTION "Hosts RTS, horde, action and tower-defence games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${MUSTER_CLIENT})
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
if(PROJECT_IS_TOP_LEVEL)
    include(CPack)
endif()
