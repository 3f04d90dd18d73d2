muster_library(rig PUBLIC simnet hall match content client)
