/* The console's own files. They hold nothing of the server's, so they need no token. */
#pragma once

#include "http.h"

void console_answer(Exchange *exchange, const char *path);
