#pragma once

#include "sim/state.h"

/* Fails the test, naming the table and the field, unless the two are in the same state. */
void assert_same_state(const SimWorld *a, const SimWorld *b, const char *scene);
