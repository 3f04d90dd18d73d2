pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
muster_library(muster_proto PUBLIC muster_common PRIVATE PkgConfig::sodium)
