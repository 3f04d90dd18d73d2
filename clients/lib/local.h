/* Offline play: local.c, or local_absent.c in a library that is only for online play. */
#pragma once

#include "muster_local.h"

/* NULL only when out of memory. */
MusterClient *local_open(const char *scenario, const MusterOptions *options);
