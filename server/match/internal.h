/* The inside of a match. */
#pragma once

#include "match/match.h"

#include "common/memory.h"
#include "replicate/replicator.h"

enum {
    STEER_QUEUE = 16,
    MAX_CAUSES = 5
};

/* The units of an order that is still arriving. */
typedef struct PendingSelection {
    ARRAY(SimUnitId) ids;
    uint32_t refusal; /* a Refusal that the order will get, or zero */
} PendingSelection;

/* How much more a member may ask for just now. It fills up with time. */
typedef struct OrderQuota {
    float commands, units;
} OrderQuota;

typedef struct InputQueue {
    SimUnitId unit, wanted;   /* as the world was last told, and as the newest input says */
    uint32_t used, newest;    /* sequence numbers */
    Steer queue[STEER_QUEUE]; /* by sequence number */
    bool held;                /* the world was last told to move or attack */
    uint32_t idle_ticks;
} InputQueue;

typedef struct Member {
    MemberId id;
    Role role;
    SimTeamId team;
    SimSeat seat;
    bool ready;
    bool changed; /* the others have yet to hear of it */
    char name[NAME_SIZE];
    OrderQuota quota;

    /* These belong to its connection. */
    Viewer *viewer; /* NULL while it is away */
    PendingSelection selection;
    InputQueue steering;
    SimUnitId inspected;
    SimEvent caused[MAX_CAUSES]; /* the latest events that rules caused to it, oldest first */
    uint32_t caused_count;
} Member;

typedef struct Seating {
    bool taken[SIM_MAX_TEAMS][SIM_MAX_SEATS + 1];
    uint32_t players[SIM_MAX_TEAMS];
} Seating;

/* Where a command came from, so that a refusal can find its way back. */
typedef struct CommandOrigin {
    MemberId member; /* zero if nobody is waiting to hear */
    uint32_t tag;
    uint32_t first_unit; /* in Match.units */
} CommandOrigin;

struct Match {
    MatchOptions options;
    SimWorld *world;
    Replicator *replicator;
    MatchCounters counters;

    ARRAY(Member) members; /* by id */
    MemberId last_id;
    bool restart_asked;
    bool started;
    bool seats_changed; /* since the world was told of them */
    MatchPhase announced_phase;
    uint32_t announced_need;

    /* For the next tick. A command's tag is one past the index of its origin. */
    ARRAY(SimCommand) commands;
    ARRAY(CommandOrigin) origins;
    ARRAY(SimUnitId) units;
    Arena texts;

    ARRAY(MatchPacket) packets;
    ByteWriter packet_bytes;
    ARRAY(MatchDismissal) dismissals;
    ByteWriter scratch;
};

/* Emptied, to write messages in. */
static inline ByteWriter *match_scratch(Match *match)
{
    match->scratch.size = 0;
    return &match->scratch;
}

static inline int compare_member_id(const void *id, const void *member)
{
    MemberId wanted = *(const MemberId *)id, found = ((const Member *)member)->id;
    return (wanted > found) - (wanted < found);
}

static inline Member *member_find(const Match *match, MemberId id)
{
    uint32_t count = match->members.count;
    return count ? bsearch(&id, match->members.items, count, sizeof(Member), compare_member_id)
                 : NULL;
}

/* Bytes that may wait for a client. A director's hold the deaths of a million units. */
static inline size_t member_max_backlog(const Member *member)
{
    return member->role == ROLE_DIRECTOR ? 32 << 20 : 1 << 20;
}

/* members.c */
bool members_keep_running(const Match *match);
MatchPhase match_phase(const Match *match);
void member_disconnect(Member *member);
void members_count_seating(const Match *match, Seating *seating);
uint32_t members_seat_count(const Match *match);
uint32_t members_still_needed(const Match *match);
void member_set_ready(Match *match, Member *member, bool ready);
/* Tells everyone of changed members and of the phase. */
void members_announce(Match *match);
/* Queues commands that bring the world's idea of who is seated up to date. */
void members_report_seats(Match *match);

/* names.c */
/* Fills in the rows that an order names. False if one of the names is unknown. */
bool names_resolve(const SimDefs *defs, const OrderMessage *order, SimCommand *command);
/* For a command that was queued before a reload. */
void names_renumber(const SimDefs *old, const SimDefs *defs, SimCommand *command);
/* "" if there is none. */
const char *names_of_index(const SimDefs *defs, IndexKind kind, uint32_t index);

/* commands.c */
OrderQuota quota_full(Role role);
void quota_refill(Member *member, uint32_t tick_rate);
/* Handles a select, an order or a custom message, and skips any other. */
void commands_receive(Match *match, Member *member, Message message);
/* Copies the command's units and text. */
void commands_queue(Match *match, SimCommand command, MemberId member, uint32_t tag);
/* Has the one that was queued last run first. */
void commands_move_to_front(Match *match);
/* Ticks the world with those that are queued, and passes on the refusals. */
void commands_run(Match *match, const Executor *executor);

/* steering.c */
void steering_receive(Member *member, ByteReader *body);
void steering_apply(Match *match, Member *member);
void steering_report(Match *match, const Member *member);

/* inspect.c */
/* After each tick of the world. */
void inspect_observe(const Match *match, Member *member);
void inspect_report(Match *match, const Member *member);
