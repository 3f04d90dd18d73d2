muster_test(movement LIBRARIES support)
