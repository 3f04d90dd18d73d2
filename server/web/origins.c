#include "origins.h"

#include <string.h>
#include <strings.h>

/* The host and port, or NULL. */
static const char *authority_of(const char *origin)
{
    const char *separator = strstr(origin, "://");
    return separator && separator > origin ? separator + 3 : NULL;
}

bool origin_check(const char *origin, Error *err)
{
    const char *authority = authority_of(origin);
    const char *rest = authority ? authority + strcspn(authority, "/?#*, ") : NULL;
    return strcmp(origin, "*") == 0 || strcmp(origin, "null") == 0 ||
           (rest != authority && (!*rest || strcmp(rest, "/") == 0)) ||
           FAIL(err, "expected * or an origin such as https://example.com, not \"%s\"", origin);
}

/* People also write a last slash or the usual port, which a browser leaves out. */
static bool is_written_as(const char *origin, const char *written)
{
    size_t length = strlen(origin);
    if (strncasecmp(origin, written, length) != 0) {
        return false;
    }
    const char *rest = written + length;
    const char *usual_port = strncasecmp(origin, "https:", 6) == 0 ? ":443" : ":80";
    rest += strncmp(rest, usual_port, strlen(usual_port)) == 0 ? strlen(usual_port) : 0;
    return !*rest || strcmp(rest, "/") == 0;
}

static bool names_host(const char *authority, const char *host)
{
    size_t length = strlen(host);
    return strncasecmp(authority, host, length) == 0 &&
           (!authority[length] || authority[length] == ':');
}

bool origin_is_allowed(const OriginRules *rules, const char *origin, const char *host)
{
    for (size_t i = 0; i < rules->listed->count; i++) {
        const char *written = rules->listed->items[i];
        if (strcmp(written, "*") == 0 || is_written_as(origin, written)) {
            return true;
        }
    }
    const char *authority = authority_of(origin);
    if (!authority) {
        return !*origin;
    }
    bool is_local = names_host(authority, "localhost") || names_host(authority, "127.0.0.1") ||
                    names_host(authority, "[::1]");
    return (rules->local_pages && is_local) ||
           (rules->own_page && strcasecmp(authority, host) == 0);
}
