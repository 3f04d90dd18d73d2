muster_test(codec-appended LIBRARIES muster_proto INTERNALS proto/game)
