muster_test(rules LIBRARIES support pool)
