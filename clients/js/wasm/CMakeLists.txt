# The library as WebAssembly, with and without the simulation. `./dev web` builds it.
file(GLOB sources CONFIGURE_DEPENDS ../../lib/*.c *.c)
list(FILTER sources EXCLUDE REGEX "/(link_udp|link_system|local[a-z_]*)\\.c$")
add_library(muster_wasm_objects OBJECT ${sources})
target_compile_definitions(muster_wasm_objects PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(muster_wasm_objects PUBLIC ../../lib ../../lib/include)
target_link_libraries(muster_wasm_objects PUBLIC muster_proto muster_platform PkgConfig::sodium)

function(muster_wasm name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_link_libraries(${name} PRIVATE muster_wasm_objects)
    # With the stack first, an overflow traps. Within 2 GiB, JavaScript sees no negative address.
    target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--strip-all,--export-table
        LINKER:--export-dynamic,--export=malloc,--export=free
        LINKER:--stack-first,-z,stack-size=2097152,--max-memory=2147483648)
endfunction()

muster_wasm(online ../../lib/local_absent.c)
muster_wasm(offline ../../lib/local.c ../../lib/local_match.c)
target_link_libraries(offline PRIVATE muster_match muster_store)
