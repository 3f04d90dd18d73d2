/* Reads how each type thinks and fights, and compiles its brain. */
#pragma once

#include "loader/loader.h"

void behaviour_read(Loader *loader);

/* Once everything that makes units has been read. */
void windups_check(Loader *loader);
