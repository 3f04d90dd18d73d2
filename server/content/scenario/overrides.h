#pragma once

#include "loader/loader.h"

/* Applies one "path=value" to the scenario's JSON. */
void override_apply(Loader *loader, const char *text);
