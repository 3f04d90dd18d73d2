muster_library(sim PUBLIC common)
