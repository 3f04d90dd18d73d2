/*
 * What an operator can see and do. Call these on the host's thread; none of them blocks. Whatever
 * returns other than HOST_DONE has filled `err` and changed nothing.
 */
#pragma once

#include "host/host.h"

/* Matches */

typedef struct HostMatchInfo {
    const char *name;     /* valid until the next host_step, like every text here */
    const char *scenario; /* "" while loading */
    const char *state;    /* "loading", "ending", or the name of the match's phase */
    bool standing;
    bool slow;           /* it cannot keep up with its tick rate */
    uint64_t late_ticks; /* that ended after the next was due, or were let go */
    double age_seconds;
    MatchStatus status; /* as of its latest tick */
} HostMatchInfo;

uint32_t host_match_count(const Host *host);
HostMatchInfo host_match_at(const Host *host, uint32_t index);
bool host_find_match(const Host *host, const char *name, uint32_t *index);

typedef struct HostMatchRequest {
    const char *name;            /* NULL for a random one */
    const char *scenario;        /* a demo's name, or a path within the scenario folder */
    const uint64_t *seed;        /* NULL for the scenario's */
    const MatchOptions *options; /* NULL for host_config's; its hook is not used */
} HostMatchRequest;

/* Loads it off the host's thread, and saves it. The reply's message is its name, or the error. */
HostResult host_create_match(Host *host, const HostMatchRequest *request, HostReply reply,
                             Error *err);

/* Into the state folder. The reply's message is the file's path, or the error. */
HostResult host_save_match(Host *host, const char *name, HostReply reply, Error *err);

/* Removes its save, and then replies and sends its clients away. It does not start again. */
HostResult host_end_match(Host *host, const char *name, HostReply reply, Error *err);

/* Players */

typedef struct HostPlayerInfo {
    MemberId id; /* zero for the moment between arriving and being seated */
    const char *name;
    const char *team; /* "" unless a player */
    Role role;
    SimSeat seat;
    bool connected;
    const char *address; /* "" while away */
    uint32_t round_trip_ms;
} HostPlayerInfo;

uint32_t host_player_count(const Host *host, uint32_t match);
HostPlayerInfo host_player_at(const Host *host, uint32_t match, uint32_t index);

/* Frees the seat, voids its ticket, and replies once that is saved. `text` may be NULL. */
HostResult host_kick(Host *host, const char *match, MemberId player, const char *text,
                     HostReply reply, Error *err);

/* Fills in the claims' `server` and `expires`. The match must exist, or be loading. */
HostResult host_issue_token(const Host *host, TokenClaims *claims, uint32_t seconds,
                            char text[TOKEN_TEXT_SIZE], Error *err);

/* The whole server */

const HostConfig *host_config(const Host *host);

/* Takes no new matches, and finishes when the last has ended. */
void host_drain(Host *host);

/* False while every match is stuck in a tick. An idle host is alive. */
bool host_is_alive(const Host *host);

/* NULL if it would take another match; otherwise "stopping", "draining", "overloaded" or "full". */
const char *host_why_not_ready(const Host *host);

enum {
    HOST_TICK_BUCKETS = 12
};

/* The upper bounds in seconds. The last is infinity. */
extern const double host_tick_bounds[HOST_TICK_BUCKETS];

typedef struct HostCounters {
    /* Totals since the start, ended matches included. */
    uint64_t ticks;
    uint64_t tick_buckets[HOST_TICK_BUCKETS]; /* not cumulative */
    double tick_seconds;
    uint64_t overruns;      /* ticks that ended after the next was due */
    uint64_t ticks_skipped; /* given up, beyond the catch-up */
    uint64_t matches_started, matches_ended, matches_refused;
    uint64_t joins, rejoins;
    uint64_t saves, saves_failed, reloads, reloads_failed;
    MatchCounters match;
    NetCounters net;

    /* As things stand. */
    uint32_t matches, slow_matches, units, players, spectators, directors, away;
    double load; /* the share of the workers' time that ticks took lately */
    bool overloaded, draining;
} HostCounters;

HostCounters host_counters(const Host *host);
