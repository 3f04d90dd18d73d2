muster_library(common PUBLIC m)
