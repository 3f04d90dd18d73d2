/* Reads how each type thinks and fights, and compiles its brain. */
#pragma once

#include "loader/loader.h"

void behaviour_read(Loader *loader);
