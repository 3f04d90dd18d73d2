muster_library(muster_rig PUBLIC muster_simnet muster_hall muster_match muster_content
    muster_client)
