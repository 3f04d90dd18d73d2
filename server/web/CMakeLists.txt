pkg_check_modules(websockets REQUIRED IMPORTED_TARGET GLOBAL libwebsockets>=4.0)
muster_library(muster_web PUBLIC muster_host PkgConfig::websockets
    PRIVATE muster_platform PkgConfig::enet)
file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(muster_web PRIVATE _GNU_SOURCE MUSTER_BIN_TO_DATA="${bin_to_data}")
