/* The JSON interface: what each route does once the request is known to be an operator's. */
#pragma once

#include "content/json.h"
#include "host/control.h"
#include "http.h"

typedef struct ApiCall {
    Host *host;
    Exchange *exchange;
    const char *match; /* from the path, if the route has one */
    JsonReader *reader;
    Json *body;
} ApiCall;

/* Answers if the body is at fault. Call it once all the keys are read, before acting on any. */
bool api_check_body(const ApiCall *call);

typedef void ApiAction(const ApiCall *call);

ApiAction api_list_matches, api_show_match, api_create_match, api_save_match, api_end_match;
ApiAction api_issue_token, api_kick, api_drain;
