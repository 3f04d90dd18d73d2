pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
muster_library(proto PUBLIC common PRIVATE PkgConfig::sodium)
