/* Keys that people write by habit or in the wrong place, and what they meant. */
#pragma once

#include "content/json.h"

/* The key, or the path of keys, that a scenario has in this member's place. NULL if none is known.
 */
const char *usual_key_for(const Json *member);
