find_package(ZLIB REQUIRED)
muster_library(report PUBLIC sim PRIVATE ZLIB::ZLIB m)
