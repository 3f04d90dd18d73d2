/* The class MusterNative: one client, with the library's functions as its methods. */
#pragma once

#include "variant.h"

#include <muster.h>

typedef struct NativeClient {
    MusterClient *client; /* NULL until one is opened */
    MusterUnit *units;    /* read once after each change, for all who ask */
    uint32_t unit_count, unit_capacity;
    bool has_units;
    uint32_t instance_count; /* in the last buffer for a MultiMesh */
} NativeClient;

/* A list of them ends with one that has no name. */
typedef struct NativeMethod {
    const char *name;
    Variant (*call)(NativeClient *self, ArgumentReader *in);
    bool needs_client; /* without one, it returns nil */
} NativeMethod;

/* Closes the client that it had. Returns whether it has one now. */
static inline bool native_replace_client(NativeClient *self, MusterClient *client)
{
    muster_close(self->client);
    self->client = client;
    return client != NULL;
}
