/* The values of vars and statuses, as far as this client may know them. */
#pragma once

#include "client.h"

bool client_may_know(const MusterClient *client, uint32_t team);
/* Zero if it was never sent. */
int32_t client_shared_value(const MusterClient *client, SharedValue which);
/* For a var that is not a unit's. False if it is absent or hidden. */
bool client_shared_var(const MusterClient *client, uint32_t index, uint32_t team, uint32_t seat,
                       int32_t *value);

/* False if its type has no such column. */
bool track_find_detail(const UnitType *type, const Track *track, Detail wanted, uint32_t *detail);
/* From a column of kind DETAIL_VAR. */
int32_t client_unit_var(const MusterClient *client, uint32_t index, uint32_t detail);
