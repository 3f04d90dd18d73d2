# Its definitions take the place of ENet's own socket and clock functions in the linking program.
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
muster_library(muster_simnet PUBLIC muster_proto PkgConfig::enet PRIVATE ${CMAKE_DL_LIBS})
