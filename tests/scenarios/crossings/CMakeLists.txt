muster_test(crossings LIBRARIES muster_support muster_scenes)

# At full size these would take minutes under sanitizers, which a tenth of the units serves as well.
if(MUSTER_SANITIZE)
    target_compile_definitions(test-crossings PRIVATE CROSSING_UNITS=1000)
else()
    target_compile_definitions(test-crossings PRIVATE CROSSING_UNITS=10000)
endif()
