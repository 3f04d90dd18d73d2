find_package(ZLIB REQUIRED)
muster_library(muster_report PUBLIC muster_sim PRIVATE ZLIB::ZLIB PkgConfig::sodium m)
