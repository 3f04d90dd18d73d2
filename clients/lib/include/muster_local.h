/*
 * Offline play. With the address "local:NAME", muster_connect runs the match in this process,
 * within the calls to muster_update. NAME is a demo, or the path of a scenario or of a save.
 *
 * The first muster_update or muster_local_step loads it. The client is then joined, with the map
 * and the units there, or closed with a reason. The calls here do nothing to any other client.
 */
#ifndef MUSTER_LOCAL_H
#define MUSTER_LOCAL_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The names of the demos, in alphabetical order; "" past the last. */
MUSTER_API const char *muster_local_demo(uint32_t index);

/*
 * Gives a file from memory, before loading: the one that the address names, and any that it refers
 * to, such as "maps/cave.tmx". Both arguments are copied. With any given, none is read from disk.
 */
MUSTER_API int32_t muster_local_add_file(MusterClient *client, const char *name, const void *data,
                                         uint32_t data_size);

typedef struct MusterLocal {
    uint32_t size;
    uint32_t is_paused;
    double speed;
    const char *warnings; /* from loading and from rules, a line each; "" if none */
} MusterLocal;

/* No for a client that is online or closed. */
MUSTER_API int32_t muster_local(const MusterClient *client, MusterLocal *local);

/* Orders wait for the next tick. Pause before loading to begin at the first tick. */
MUSTER_API void muster_local_pause(MusterClient *client, int32_t paused);

/* 1 is real time. It is kept between 1/64 and 64. */
MUSTER_API void muster_local_set_speed(MusterClient *client, double speed);

/*
 * Pauses, and runs that many ticks before it returns. Units and events are then up to date, and
 * earlier pointers are stale, as after muster_update. Zero only loads. No if the client is closed.
 */
MUSTER_API int32_t muster_local_step(MusterClient *client, uint32_t ticks);

typedef struct MusterSave {
    uint32_t size;
    uint32_t data_size;
    const char *data; /* valid until the next save, or muster_close */
    uint64_t hash;    /* of the whole state, as `muster sim` prints it */
} MusterSave;

/* The bytes of a save file, for the game to store. It holds the scenario too. */
MUSTER_API int32_t muster_local_save(MusterClient *client, MusterSave *save);

#ifdef __cplusplus
}
#endif

#endif
