muster_library(muster_testbed PUBLIC muster_simnet muster_host muster_match muster_content
    muster_client)
