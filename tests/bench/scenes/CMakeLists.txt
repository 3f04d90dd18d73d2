muster_library(scenes PUBLIC common sim)
