muster_library(muster_net PUBLIC muster_proto PRIVATE muster_platform PkgConfig::enet)
target_compile_definitions(muster_net PRIVATE _POSIX_C_SOURCE=200809L)
