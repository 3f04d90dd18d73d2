# Its definitions take the place of ENet's own socket and clock functions in the linking program.
muster_library(muster_simnet PUBLIC muster_proto PkgConfig::enet PRIVATE ${CMAKE_DL_LIBS})
