muster_library(muster_common PUBLIC m)
