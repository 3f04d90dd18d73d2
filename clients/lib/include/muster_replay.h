/*
 * Plays a recording through the calls that read a live match. The client is a spectator who sees
 * everything, and its orders are not sent.
 */
#ifndef MUSTER_REPLAY_H
#define MUSTER_REPLAY_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Reads the file through once, and starts playing at the first muster_update. NULL only when out of
 * memory: any other failure gives a closed client that says why. End it with muster_close.
 */
MUSTER_API MusterClient *muster_replay_open(const char *path);

enum MusterReplayFlags {
    MUSTER_REPLAY_PAUSED = 1,
    MUSTER_REPLAY_AT_END = 2,
    MUSTER_REPLAY_CUT = 4 /* the file is cut short or damaged after last_tick */
};

typedef struct MusterReplay {
    uint32_t size;
    uint32_t flags; /* MusterReplayFlags */
    uint32_t first_tick, last_tick;
    double tick; /* where it is, or where a seek will take it */
    double speed;
} MusterReplay;

/* No for a client that plays no replay. The calls below do nothing to such a client. */
MUSTER_API int32_t muster_replay(const MusterClient *client, MusterReplay *replay);

MUSTER_API void muster_replay_pause(MusterClient *client, int32_t paused);

/* 1 is as it was played. It is kept between 1/64 and 64. */
MUSTER_API void muster_replay_set_speed(MusterClient *client, double speed);

/* Takes effect at the next muster_update, and leaves out the events in between. */
MUSTER_API void muster_replay_seek(MusterClient *client, double tick);

#ifdef __cplusplus
}
#endif

#endif
