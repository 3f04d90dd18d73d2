# The library as WebAssembly, with and without the simulation. ../build.sh builds it.
set(lib ${PROJECT_SOURCE_DIR}/clients/lib)
file(GLOB sources CONFIGURE_DEPENDS ${lib}/*.c *.c)
list(FILTER sources EXCLUDE REGEX "/(link_udp|link_system|local[a-z_]*|replay)\\.c$")

# By name, since --export-dynamic would also keep all of libsodium's and zstd's calls.
file(GLOB headers ${lib}/include/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports)
foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "MUSTER_API[^(;]+muster_[a-z0-9_]+" calls "${text}")
    list(TRANSFORM calls REPLACE ".*[^a-z0-9_]" "LINKER:--export-if-defined=")
    list(APPEND exports ${calls})
endforeach()

function(muster_wasm name)
    add_executable(${name} ${sources} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L)
    target_include_directories(${name} PRIVATE ${lib} ${lib}/include)
    target_link_libraries(${name} PRIVATE muster_proto muster_platform PkgConfig::sodium)
    # -O0 keeps clang from running any wasm-opt that it finds, which fails on a stripped file. With
    # the stack first, an overflow traps. Within 2 GiB, JavaScript sees no negative address.
    target_link_options(${name} PRIVATE -O0 -mexec-model=reactor
        LINKER:--strip-all,--compress-relocations
        LINKER:--export-table,--export=malloc,--export=free ${exports}
        LINKER:--stack-first,-z,stack-size=2097152,--max-memory=2147483648)
endfunction()

muster_wasm(offline ${lib}/local.c ${lib}/local_match.c ${lib}/replay.c)
target_link_libraries(offline PRIVATE muster_match muster_store)
# Only the layers that loop over every unit are worth the size of -O3.
foreach(target offline muster_common muster_proto muster_content muster_store muster_match
    muster_replicate muster_sim muster_sim_stats muster_sim_orders muster_sim_lifecycle
    muster_sim_sandbox muster_sim_rules muster_sim_commander)
    target_compile_options(${target} PRIVATE -Os)
endforeach()

# Built for size, so it compiles the shared folders again.
muster_wasm(online ${lib}/local_absent.c $<TARGET_PROPERTY:muster_proto,SOURCES>)
file(GLOB common CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/common/*.c)
target_sources(online PRIVATE ${common})
target_include_directories(online PRIVATE ${PROJECT_SOURCE_DIR}/proto)
target_compile_options(online PRIVATE -Oz -flto)
target_link_options(online PRIVATE LINKER:--lto-O2)
target_link_libraries(online PRIVATE c-printscan-no-floating-point)
