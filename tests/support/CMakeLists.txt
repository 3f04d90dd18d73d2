muster_library(support PUBLIC common PkgConfig::criterion sim content)
