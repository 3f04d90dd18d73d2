/*
 * What an operator can see and do. Call these on the hall's thread; none of them blocks. Whatever
 * returns other than HALL_DONE has filled `err` and changed nothing.
 */
#pragma once

#include "hall/hall.h"

/* Matches */

typedef struct HallMatchInfo {
    const char *name;     /* valid until the next hall_step, like every text here */
    const char *scenario; /* "" while loading */
    const char *state;    /* "loading", "ending", or the name of the match's phase */
    bool standing;
    double age_seconds;
    MatchStatus status; /* as of its latest tick */
} HallMatchInfo;

uint32_t hall_match_count(const Hall *hall);
HallMatchInfo hall_match_at(const Hall *hall, uint32_t index);
bool hall_find_match(const Hall *hall, const char *name, uint32_t *index);

typedef struct HallMatchRequest {
    const char *name;            /* NULL for a random one */
    const char *scenario;        /* a demo's name, or a path within the scenario folder */
    const uint64_t *seed;        /* NULL for the scenario's */
    const MatchOptions *options; /* NULL for hall_config's; its hook is not used */
} HallMatchRequest;

/* Loads it off the hall's thread. The reply's message is its name, or the error. */
HallResult hall_create_match(Hall *hall, const HallMatchRequest *request, HallReply reply,
                             Error *err);

/* Into the state folder. The reply's message is the file's path, or the error. */
HallResult hall_save_match(Hall *hall, const char *name, HallReply reply, Error *err);

/* Sends its clients away and removes its save. A standing match does not start again. */
HallResult hall_end_match(Hall *hall, const char *name, Error *err);

/* Players */

typedef struct HallPlayerInfo {
    MemberId id; /* zero for the moment between arriving and being seated */
    const char *name;
    const char *team; /* "" unless a player */
    Role role;
    SimSeat seat;
    bool connected;
    const char *address; /* "" while away */
    uint32_t round_trip_ms;
} HallPlayerInfo;

uint32_t hall_player_count(const Hall *hall, uint32_t match);
HallPlayerInfo hall_player_at(const Hall *hall, uint32_t match, uint32_t index);

/* Frees the seat and voids its ticket. The player is shown `text`, which may be NULL. */
HallResult hall_kick(Hall *hall, const char *match, MemberId player, const char *text, Error *err);

/* Fills in the claims' `server` and `expires`. The match must exist, or be loading. */
HallResult hall_issue_token(const Hall *hall, TokenClaims *claims, uint32_t seconds,
                            char text[TOKEN_TEXT_SIZE], Error *err);

/* The whole server */

const HallConfig *hall_config(const Hall *hall);

/* Takes no new matches, and finishes when the last has ended. */
void hall_drain(Hall *hall);

/* False while some match's tick is more than five seconds overdue. An idle hall is alive. */
bool hall_is_alive(const Hall *hall);

/* NULL if it would take another match; otherwise "stopping", "draining", "overloaded" or "full". */
const char *hall_why_not_ready(const Hall *hall);

enum {
    HALL_TICK_BUCKETS = 12
};

/* The upper bounds in seconds. The last is infinity. */
extern const double hall_tick_bounds[HALL_TICK_BUCKETS];

typedef struct HallCounters {
    /* Totals since the start, ended matches included. */
    uint64_t ticks;
    uint64_t tick_buckets[HALL_TICK_BUCKETS]; /* not cumulative */
    double tick_seconds;
    uint64_t overruns;      /* ticks that ended after the next was due */
    uint64_t ticks_skipped; /* given up, beyond the catch-up */
    uint64_t matches_started, matches_ended, matches_refused;
    uint64_t joins, rejoins;
    uint64_t saves, saves_failed, reloads, reloads_failed;
    MatchCounters match;
    NetCounters net;

    /* As things stand. */
    uint32_t matches, units, players, spectators, directors, away;
    double load; /* the share of the workers' time that ticks took lately */
    bool overloaded, draining;
} HallCounters;

HallCounters hall_counters(const Hall *hall);
