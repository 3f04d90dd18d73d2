muster_library(replicate PUBLIC sim proto)
