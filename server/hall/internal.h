/*
 * Everything here belongs to the hall's thread, with one exception: while a room is `busy`, a
 * worker has its match, scenario, trace and recorder. Whatever happens to its guests in that time
 * is noted on them, and settled with the match when it comes back.
 */
#pragma once

#include "common/memory.h"
#include "content/scenario.h"
#include "hall/control.h"
#include "pool/pool.h"

#include <pthread.h>
#include <stdio.h>

#define SECOND_US UINT64_C(1000000)
#define NEVER UINT64_MAX

typedef struct Room Room;

/* Work for another thread, and what to do on the hall's thread afterwards. */
typedef struct Task {
    void (*work)(void *argument);
    void (*finish)(void *argument);
    void *argument;
    Hall *hall;
    PoolJob job;
    struct Task *next;
} Task;

typedef struct Tasks {
    Pool *ticks;
    Pool *files; /* apart, so that a slow disk holds up no tick */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Task *first_done, *last_done;
    uint32_t running;
    void (*wake)(void *context);
    void *wake_context;
} Tasks;

/* What the match has yet to be told about a guest. */
typedef enum GuestChange {
    GUEST_SETTLED,
    GUEST_ARRIVED,
    GUEST_DROPPED,
    GUEST_LEFT
} GuestChange;

/* What a seat's tickets are made from. Counting them lets an older save accept a newer ticket. */
typedef struct TicketBook {
    uint8_t key[SECRET_SIZE];
    uint32_t oldest, newest; /* the oldest stays good until the client shows it has the newest */
    bool sealed;
} TicketBook;

typedef struct Guest {
    Room *room;
    MemberId member;        /* zero until seated */
    Connection *connection; /* NULL while away */
    GuestChange change;
    Role role;
    SimSeat seat;
    char name[NAME_SIZE], team[NAME_SIZE];
    TicketBook tickets;
    uint8_t token_nonce[TOKEN_NONCE_SIZE]; /* of the token that it came with, if sealed */
    uint64_t away_since_us;
    size_t queued_bytes;
} Guest;

typedef struct SpentToken {
    uint8_t nonce[TOKEN_NONCE_SIZE];
    uint64_t expires;
    char match[NAME_SIZE];
} SpentToken;

typedef ARRAY(Guest *) Guests;
typedef ARRAY(SpentToken) SpentTokens;
typedef ARRAY(HallReply) Replies;

typedef enum RoomStage {
    ROOM_LOADING,
    ROOM_OPEN,
    ROOM_ENDING
} RoomStage;

typedef enum RoomFate {
    FATE_FORGET,
    FATE_KEEP, /* saved, to be resumed */
    FATE_RESTART
} RoomFate;

/* Where a room's scenario comes from. */
typedef struct Origin {
    char *path;    /* NULL if there is only a save in the state folder */
    bool confined; /* to the scenario folder */
    bool is_save;  /* found out while loading */
    bool seeded;
    uint64_t seed;
} Origin;

/* Tick n is due at start + n / rate, so that errors do not add up. */
typedef struct Schedule {
    bool running;
    uint32_t rate;
    uint64_t start_us, next;
} Schedule;

typedef struct Saving {
    bool wanted, under_way;
    bool guests_changed, outdated; /* the latest save is stale, even if no tick has passed */
    uint32_t tick;                 /* in the latest save */
    uint64_t begun_us;             /* of the latest save */
    Replies replies;
} Saving;

typedef struct Reloading {
    bool under_way;
    Scenario *next; /* loaded, and waiting for the gap between two ticks */
    /* Of the files' sizes and times: as last loaded, and as last seen. */
    uint64_t loaded_stamp, seen_stamp;
} Reloading;

struct Room {
    Hall *hall;
    char name[NAME_SIZE], scenario_name[NAME_SIZE];
    Origin origin;
    MatchOptions options;
    RoomStage stage;
    RoomFate fate;
    bool standing;
    bool stillborn; /* it failed to load */
    bool busy;
    bool unsettled; /* some guest has a change */
    bool just_ticked;

    /* The worker's, while the room is busy. */
    bool trace_failed, recorder_failed;
    Scenario *scenario;
    Match *match;
    struct Trace *trace;
    struct Recorder *recorder;
    ByteWriter delivery; /* the inbox, as it was when the tick began */
    uint64_t tick_began_us, tick_ended_us;

    Task turn;
    Guests guests;
    ByteWriter inbox;
    MatchStatus status;
    Schedule schedule;
    Saving saving;
    Reloading reloading;
    uint64_t created_us, busy_since_us, empty_since_us, over_since_us;
};

/* The latest second of ticks. */
typedef struct LoadWindow {
    uint64_t start_us, busy_us;
    uint32_t ticks, overruns;
    uint32_t strained; /* windows in a row */
} LoadWindow;

struct Hall {
    HallConfig config;
    Log *log;
    NetHost *net;
    Tasks tasks;
    ARRAY(Room *) rooms;
    uint32_t scenario_changes; /* tells the watcher to look at the files again */
    SpentTokens spent;
    HallCounters counters;
    LoadWindow window;
    int state_lock;
    bool stopping, lost_data;
    uint64_t now_us, tidied_us, emptied_us;
};

static inline uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline void reply_with(HallReply reply, HallResult result, const char *message)
{
    if (reply.call) {
        reply.call(reply.context, result, message);
    }
}

/* hall.c */
Room *hall_find_room(const Hall *hall, const char *name);
/* Cuts it to fit, between two characters. */
void copy_name(char out[NAME_SIZE], const char *name, size_t length);

/* tasks.c */
bool tasks_open(Tasks *tasks, uint32_t threads, Error *err);
void tasks_close(Tasks *tasks);
void tasks_set_waker(Tasks *tasks, void (*wake)(void *context), void *context);
/* Asks for a hall_step soon. */
void tasks_wake(Tasks *tasks);
void task_start(Hall *hall, Pool *pool, Task *task);
/* Returns whether there were any. */
bool tasks_finish_done(Tasks *tasks);
void tasks_wait(Tasks *tasks);

/* door.c */
NetHandler door_handler(Hall *hall);

/* tickets.c */
void tickets_open(TicketBook *book, bool sealed);
Grant ticket_issue(Guest *guest);
/* Whose ticket it is, or NULL. */
Guest *ticket_check(const Room *room, const Credential *credential, Grant *grant, uint32_t *number);
bool spent_holds(const SpentTokens *spent, const uint8_t nonce[TOKEN_NONCE_SIZE]);
void spent_remove(SpentTokens *spent, const uint8_t nonce[TOKEN_NONCE_SIZE]);
void spent_prune(SpentTokens *spent, uint64_t unix_time);

/* guests.c */
Guest *guest_add(Room *room);
Guest *guest_find(const Room *room, MemberId member);
void guest_connect(Guest *guest, Connection *connection);
void guest_received(void *owner, Channel channel, const uint8_t *packet, size_t size);
void guest_lost(void *owner, Reason reason);
/* Ends its connection, if any. The reason decides whether the seat is held. */
void guest_dismiss(Guest *guest, Reason reason, const char *text);
void guest_describe(Guest *guest);
void guests_settle(Room *room);
void guests_expire(Room *room);
void guests_free(Guests *guests);
void inbox_deliver(Match *match, ByteWriter *inbox);

/* opening.c */
typedef struct Opening {
    const char *name;
    Origin origin; /* the path is copied */
    Scenario *scenario;
    bool standing, resume;
    MatchOptions options;
    const char *trace, *record;
    uint32_t trace_every;
    HallReply reply;
} Opening;

HallResult room_open(Hall *hall, const Opening *opening, Error *err);
/* Starts to load it, unchecked, and leaves it to the caller to put in the table. */
Room *room_create(Hall *hall, const Opening *opening);
/* These two run on any thread. */
void room_log_warnings(const Room *room, const Scenario *scenario);
Scenario *origin_load(const Origin *origin, const HallConfig *config, Error *err);

/* running.c */
/* Starts whatever is due, and returns when the next thing will be. */
uint64_t room_advance(Room *room);
/* Lends the room to a worker. `finish` must call room_take_back. */
void room_lend(Room *room, void (*work)(void *), void (*finish)(void *), void *argument);
void room_take_back(Room *room);
void room_refresh_status(Room *room);
/* These two run on the worker. */
void room_ticked(void *context, const SimWorld *world, const SimCommand *commands, size_t count);
void room_report_loss(Room *room, bool *reported, const Error *err);

/* ending.c */
void room_end(Room *room, RoomFate fate, Reason reason);
void room_reap_if_due(Room *room);
void room_dismantle(Room *room);
void room_release_match(Room *room);
void room_release_scenario(Room *room);

/* load.c */
void load_count_tick(Hall *hall, uint64_t duration_us, bool overran);
void load_review(Hall *hall);

/* reloading.c */
void reload_begin(Room *room);
void reload_apply(Room *room);

/* saving.c */
bool saving_is_stale(const Room *room);
void saving_report(Room *room, Replies *replies, const Error *failure, const char *path,
                   LogLevel level);
void saving_review(Room *room);
void saving_begin(Room *room);
void saving_answer(Replies *replies, HallResult result, const char *message);

/* roster.c: what the hall adds to a save. */
void roster_write(const Room *room, ByteWriter *out);

typedef struct Roster {
    bool standing;
    MatchOptions options;
    ByteReader members; /* for match_load_members */
    Guests guests;
    SpentTokens spent;
} Roster;

bool roster_read(ByteReader in, Roster *roster, Error *err);
void roster_free(Roster *roster);

/* folders.c */
bool folders_prepare(Hall *hall, Error *err);
/* The caller frees these. */
char *state_path(const Hall *hall, const char *name);
char *record_path(const Hall *hall, const char *name);
