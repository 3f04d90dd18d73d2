muster_test(nav LIBRARIES muster_sim_nav muster_content muster_scenes muster_support
    INTERNALS server/sim/map/nav)
