pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
muster_library(net PUBLIC proto PRIVATE PkgConfig::enet)
target_compile_definitions(net PRIVATE _POSIX_C_SOURCE=200809L)
