#pragma once

#include "common/bytes.h"
#include "sim/world.h"

/* The members "winners" and "reason" of a JSON object, for a match that is over. */
void put_result_members(ByteWriter *out, const SimWorld *world);
