/* What this client's team lacks for a purchase, judged as the server does. */
#pragma once

#include "values.h"

/* `payer` is a unit of a known type, or NULL for this client's own team and seat. */
MusterLack client_price_lack(const MusterClient *client, const Track *payer, Amounts price);
MusterLack client_requirements_lack(const MusterClient *client, uint32_t team,
                                    Requirements requirements);

/* A bit for the movement class of each of the team's workers that can construct the type. */
uint32_t client_builder_classes(const MusterClient *client, uint32_t team, uint32_t type);
