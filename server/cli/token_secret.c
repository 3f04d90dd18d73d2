#include "token_secret.h"

#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SECRET_MAX_BYTES = 4096
};

/* Editors add a byte order mark and a line break, and neither is meant. */
static const char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r')) {
        text[--length] = '\0';
    }
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static bool read_file(const char *path, char buffer[SECRET_MAX_BYTES + 2], Error *err)
{
    FILE *file = platform_open(path, "r");
    if (!file) {
        return FAIL(err, "%s", strerror(errno));
    }
    size_t size = fread(buffer, 1, SECRET_MAX_BYTES + 1, file);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    buffer[size] = '\0';
    if (cause != 0) {
        return FAIL(err, "%s", strerror(cause));
    }
    if (size > SECRET_MAX_BYTES) {
        return FAIL(err, "a secret may have at most %d bytes", SECRET_MAX_BYTES);
    }
    return strlen(buffer) == size || FAIL(err, "it is not plain text; save it as UTF-8");
}

void secret_blame(const Secret *secret, Error *err)
{
    if (secret->file) {
        error_add_context(err, "%s: %s", secret->option, *secret->file ? secret->file : "\"\"");
    } else {
        error_add_context(err, "%s", secret->variable);
    }
}

bool secret_read(const Secret *secret, char **text, Error *err)
{
    *text = NULL;
    const char *variable = getenv(secret->variable);
    if (!secret->file && !variable) {
        return true;
    }
    char buffer[SECRET_MAX_BYTES + 2];
    bool found = secret->file
                     ? read_file(secret->file, buffer, err)
                     : snprintf(buffer, sizeof buffer, "%s", variable) <= SECRET_MAX_BYTES ||
                           FAIL(err, "a secret may have at most %d bytes", SECRET_MAX_BYTES);
    /* An empty one is most likely a slip in a deployment, which must not leave the server open. */
    if (found && (*trim(buffer) || FAIL(err, "the secret is empty"))) {
        *text = strdup(trim(buffer));
    } else {
        secret_blame(secret, err);
    }
    secrets_wipe(buffer, sizeof buffer);
    return *text != NULL;
}

void secret_free(char *text)
{
    if (text) {
        secrets_wipe(text, strlen(text));
    }
    free(text);
}

bool secret_read_keys(const Secret *secret, KeyRing *keys, Error *err)
{
    keys->count = 0;
    char *text;
    if (!secrets_init()) {
        return FAIL(err, "cannot start libsodium");
    }
    if (!secret_read(secret, &text, err)) {
        return false;
    }
    bool sound = !text || key_ring_parse(keys, text, err);
    if (!sound) {
        secret_blame(secret, err);
    }
    secret_free(text);
    return sound;
}
