/* What the admin port answers, and to whom. */
#pragma once

#include "admin/admin.h"
#include "http.h"

typedef struct Routes {
    Host *host;
    const char *token; /* NULL turns the JSON interface off */
    bool started;
    uint64_t unauthorized;
} Routes;

/* Its context is a Routes. */
HttpHandler routes_handle;
