pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium>=1.0.18)
muster_library(muster_proto PUBLIC muster_common PRIVATE PkgConfig::sodium)
