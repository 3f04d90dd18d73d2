/* Plain HTTP on the web port. Each returns what the libwebsockets callback should. */
#pragma once

#include <libwebsockets.h>

/* It ends the connection, so that a request's body is never read. */
int respond_with_text(struct lws *socket, unsigned status, const char *text);
/* `missing_index` is said if the folder has no page at all. */
int respond_with_file(struct lws *socket, const char *folder, const char *path,
                      const char *missing_index);
