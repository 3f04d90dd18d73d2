muster_library(match PUBLIC sim proto PRIVATE replicate)
