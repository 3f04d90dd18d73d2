/* Secrets come from a file or the environment: a command line can be read by every user. */
#pragma once

#include "proto/token.h"

typedef struct Secret {
    const char *variable; /* such as "MUSTER_KEY" */
    const char *option;   /* that gives the file, such as "--key-file" */
    const char *file;     /* it comes before the variable */
} Secret;

/* `text` is NULL if the secret is not given, and is otherwise for secret_free. */
bool secret_read(const Secret *secret, char **text, Error *err);
void secret_free(char *text);
/* Adds where it came from to an error about it. */
void secret_blame(const Secret *secret, Error *err);

/* The ring is empty if the secret is not given. */
bool secret_read_keys(const Secret *secret, KeyRing *keys, Error *err);
