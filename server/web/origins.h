/* Which pages may open a WebSocket. A browser names the page's origin; other programs need not. */
#pragma once

#include "common/flags.h"

typedef struct OriginRules {
    const FlagList *listed;
    bool own_page;    /* one from the host that the request names */
    bool local_pages; /* those from localhost, on any port */
} OriginRules;

bool origin_check(const char *origin, Error *err);
bool origin_is_allowed(const OriginRules *rules, const char *origin, const char *host);
