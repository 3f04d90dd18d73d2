# compatibility.sh builds this for itself. It is here so that the compiler and the linter see it.
add_executable(compatibility-game compatibility/game.c)
target_link_libraries(compatibility-game PRIVATE muster_client m)

# Likewise for the linter, what only the WebAssembly build compiles.
file(GLOB wasm_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/clients/js/wasm/*.c
    ${PROJECT_SOURCE_DIR}/common/platform/wasm/*.c)
add_library(wasm-sources OBJECT EXCLUDE_FROM_ALL ${wasm_sources})
target_include_directories(wasm-sources PRIVATE ${PROJECT_SOURCE_DIR}/clients/lib)
target_link_libraries(wasm-sources PRIVATE muster_proto muster_platform)
