/*
 * One match: seats, commands in, a tick, packets out. It knows no socket, file or clock. One thread
 * at a time may use a match, and any thread will do.
 */
#pragma once

#include "proto/packet.h"
#include "proto/session.h"
#include "sim/world.h"

typedef struct Match Match;

/* Someone in the match, connected or away. From 1; kept across rejoins and saves, never reused. */
typedef uint32_t MemberId;

enum {
    MATCH_DEFAULT_SNAPSHOT_RATE = 15,
    MATCH_MAX_SNAPSHOT_RATE = 60,
    MATCH_DEFAULT_BUDGET = 256 * 1000,
    MATCH_MIN_BUDGET = 8 * 1000,
    MATCH_DEFAULT_MAX_WATCHERS = 128
};

typedef enum Spectators {
    SPECTATORS_UNLESS_FOG, /* they see everything, so they could tell a player */
    SPECTATORS_ALLOWED,
    SPECTATORS_REFUSED
} Spectators;

/* Called within match_tick after each tick of the world, with the commands that it was given. */
typedef void MatchTickHook(void *context, const SimWorld *world, const SimCommand *commands,
                           size_t count);

/* Zero asks for the default. */
typedef struct MatchOptions {
    uint32_t snapshot_rate; /* a second; the nearest that is a whole number of ticks apart */
    uint32_t budget;        /* the most bytes a second for one client */
    uint32_t max_watchers;  /* spectators, and directors, each */
    Spectators spectators;
    bool debug;       /* clients may inspect units */
    bool restartable; /* players may ask for it to start again */
    bool local; /* its one client is in this process: no budget, and nobody else to wait for */
    MatchTickHook *ticked;
    void *context;
} MatchOptions;

/* Takes over the world, new or loaded. Under fog, make a new one with a random id secret. */
Match *match_create(SimWorld *world, const MatchOptions *options);
void match_destroy(Match *match);
/* Shortens the first tick of a large match, at the cost of the events of its creation. */
void match_prepare(Match *match);

/* Valid until match_reload. */
const SimWorld *match_world(const Match *match);

/* Applies new definitions and tells the clients. On success the old ones may be freed. */
bool match_reload(Match *match, const SimDefs *defs, Error *err);

/* Members */

typedef struct JoinRequest {
    Role role;        /* the caller has checked that a director may be one */
    const char *team; /* NULL or "" for the one with the fewest players */
    const char *name;
    bool invited; /* by a token, so it may spectate whatever MatchOptions.spectators says */
    bool away;    /* it only takes its place, until match_rejoin */
} JoinRequest;

typedef struct MemberView {
    MemberId id;
    Role role;      /* a player who joins a match with no seats at all becomes a spectator */
    SimTeamId team; /* SIM_NO_TEAM unless a player */
    SimSeat seat;
    bool connected, ready;
    char name[NAME_SIZE];
    uint32_t budget; /* bytes a second that its link is thought to carry */
} MemberView;

/* REASON_NONE, with `member` set, or why not. The next tick starts to send it everything. */
Reason match_join(Match *match, const JoinRequest *request, MemberId *member);
/* Its connection is lost. It keeps its seat until match_leave. */
void match_disconnect(Match *match, MemberId member);
/* It has a new connection, whether or not it had one. False if there is no such member. */
bool match_rejoin(Match *match, MemberId member);
/* It has left, was kicked or stayed away too long: the seat is free. Any id is safe. */
void match_leave(Match *match, MemberId member);

bool match_find_member(const Match *match, MemberId member, MemberView *view);

/* For a save. Load into a new match; every member is then away until match_rejoin. */
void match_save_members(const Match *match, ByteWriter *out);
bool match_load_members(Match *match, ByteReader *in, Error *err);
/* The same from another match, whose teams may differ. Those who find no seat are left out. */
void match_take_members(Match *match, const Match *from);

/* For when the restart that was asked for has failed. */
void match_forget_restart(Match *match);

/* Running */

/* One packet from a member. Any bytes are safe; the session's messages are skipped. */
void match_receive(Match *match, MemberId member, Channel channel, const void *packet, size_t size);

/*
 * Call it tick_rate times a second while anyone is connected: the calls are the match's clock. It
 * ticks the world unless waiting or paused, and replaces the output. `executor` may be NULL.
 */
void match_tick(Match *match, const Executor *executor);

/* Its two halves, for a local match, which chooses its own moments for snapshots. */
void match_advance(Match *match, const Executor *executor);
void match_snapshot(Match *match, const Executor *executor);

typedef struct MatchPacket {
    MemberId to;
    Channel channel;
    uint32_t size; /* at most PACKET_MAX */
    const uint8_t *data;
} MatchPacket;

/* The match has already disconnected this member; the caller ends the connection. */
typedef struct MatchDismissal {
    MemberId member;
    Reason reason;
} MatchDismissal;

/* Reliable packets are paced by the client's own acknowledgements: under 64 KiB are ever unread. */
typedef struct MatchOutput {
    const MatchPacket *packets; /* to send in this order */
    uint32_t packet_count;
    const MatchDismissal *dismissals;
    uint32_t dismissal_count;
} MatchOutput;

/* Of the latest match_tick or match_snapshot, and valid until the next. */
MatchOutput match_output(const Match *match);

/* Status */

typedef enum MatchPhase {
    MATCH_WAITING, /* for min_players */
    MATCH_RUNNING,
    MATCH_PAUSED, /* nobody is connected, or only directors */
    MATCH_OVER
} MatchPhase;

enum {
    MATCH_REFUSAL_KINDS = 64
};

/* Totals since match_create. */
typedef struct MatchCounters {
    uint64_t commands;                       /* handed to the world */
    uint64_t refusals[MATCH_REFUSAL_KINDS];  /* see match_refusal_name */
    uint64_t snapshots_sent, snapshots_lost; /* datagrams */
    uint64_t bytes_sent;
    uint64_t events_shed; /* combat events that did not fit a budget */
} MatchCounters;

typedef struct MatchStatus {
    MatchPhase phase;
    uint32_t tick, tick_rate;
    uint32_t units; /* alive */
    uint32_t seats, seats_taken;
    bool restart_asked;
    uint32_t players, spectators, directors; /* connected */
    MatchCounters counters;
} MatchStatus;

MatchStatus match_status(const Match *match);

/* Words for logs and metrics. NULL for a kind of refusal that is not in use. */
const char *match_phase_name(MatchPhase phase);
const char *match_refusal_name(uint32_t kind);
