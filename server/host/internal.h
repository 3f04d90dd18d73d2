/*
 * Everything here belongs to the host's thread, with one exception: while a match is `busy`, a
 * worker has its match, scenario, trace and recorder. Whatever happens to its sessions in that time
 * is noted on them, and settled with the match when it comes back.
 */
#pragma once

#include "common/memory.h"
#include "content/scenario.h"
#include "host/control.h"
#include "pool/pool.h"

#include <stdio.h>
#include <uv.h>

#define SECOND_US UINT64_C(1000000)
#define NEVER UINT64_MAX
#define SAVE_SUFFIX ".save"
#define NOT_SAVED_TEXT "the server has stopped, and could not save the match"

typedef struct HostedMatch HostedMatch;

typedef void TaskStep(void *argument);

typedef struct Tasks {
    Pool *ticks, *saves, *loads; /* apart, so that no kind of work waits behind another */
    uv_mutex_t lock;
    uv_cond_t changed;
    struct Task *first_done, *last_done;
    uint32_t running;
    uv_async_t *waker;
} Tasks;

/* What the match has yet to be told about a session. */
typedef enum SessionChange {
    SESSION_SETTLED,
    SESSION_ARRIVED,
    SESSION_WAITING, /* seated, and to be welcomed once that is saved */
    SESSION_DROPPED,
    SESSION_LEFT
} SessionChange;

typedef enum SeatSave {
    SEAT_SAVED, /* or there is nowhere to save it */
    SEAT_UNSAVED,
    SEAT_BEING_SAVED
} SeatSave;

/* What a seat's tickets are made from. Counting them lets an older save accept a newer ticket. */
typedef struct TicketSeries {
    uint8_t key[SECRET_SIZE];
    uint32_t oldest, newest; /* the oldest stays good until the client shows it has the newest */
    bool sealed;
} TicketSeries;

typedef struct HostSession {
    HostedMatch *hosted;
    MemberId member;        /* zero until seated */
    Connection *connection; /* NULL while away */
    SessionChange change;
    SeatSave save;
    bool welcomed; /* ever */
    Role role;
    SimSeat seat;
    char name[NAME_SIZE], team[NAME_SIZE];
    TicketSeries tickets;
    uint8_t token_nonce[TOKEN_NONCE_SIZE]; /* of the token that it came with, if sealed */
    uint64_t away_since_us;
    size_t queued_bytes;
} HostSession;

typedef struct SpentToken {
    uint8_t nonce[TOKEN_NONCE_SIZE];
    uint64_t expires;
    char match[NAME_SIZE];
} SpentToken;

typedef ARRAY(HostSession *) HostSessions;
typedef ARRAY(SpentToken) SpentTokens;
typedef ARRAY(HostReply) Replies;

typedef enum HostedStage {
    HOSTED_LOADING,
    HOSTED_OPEN,
    HOSTED_ENDING
} HostedStage;

typedef enum AfterEnd {
    AFTER_END_FORGET,
    AFTER_END_KEEP, /* saved, to be resumed */
    AFTER_END_RESTART
} AfterEnd;

/* Where a match's scenario comes from. */
typedef struct ScenarioSource {
    char *path;    /* NULL if there is only a save in the state folder */
    bool confined; /* to the scenario folder */
    bool is_save;  /* found out while loading */
    bool seeded;
    uint64_t seed;
} ScenarioSource;

/* Tick n is due at start + n / rate, so that errors do not add up. */
typedef struct Schedule {
    bool running;
    uint32_t rate;
    uint64_t start_us, next;
} Schedule;

typedef struct Saving {
    bool wanted, under_way, last, failed;
    bool sessions_changed, outdated; /* the latest save is stale, even if no tick has passed */
    uint32_t tick;                   /* in the latest save */
    uint64_t begun_us;               /* of the latest save */
    Replies replies;                 /* that wait for the next save to begin */
    uint64_t asked_us;               /* by the first of those */
} Saving;

/* Nobody is told of a match's end until the state folder agrees. */
typedef struct HostedEnding {
    AfterEnd after;
    Reason reason;
    bool removing, announced;
    HostReply reply;
} HostedEnding;

/* The latest second of ticks. */
typedef struct LoadWindow {
    uint64_t busy_us, excess_us; /* in all ticks, and in those longer than a tick should be */
    uint32_t ticks, overruns;
    uint32_t strained; /* windows in a row */
} LoadWindow;

typedef struct Reloading {
    bool under_way;
    bool unchecked; /* it was resumed, and its files may have changed since the save */
    bool quiet;     /* `next` is the same as the present scenario */
    Scenario *next; /* loaded, and waiting for the gap between two ticks */
    /* Of the files' sizes and times: as last loaded, and as last seen. */
    uint64_t loaded_stamp, seen_stamp;
} Reloading;

struct HostedMatch {
    Host *host;
    char name[NAME_SIZE], scenario_name[NAME_SIZE];
    ScenarioSource source;
    MatchOptions options;
    HostedStage stage;
    bool standing, loaded, load_failed;
    bool busy, ticking;
    bool creating; /* it counts as created once it is saved, and then `creation` is answered */
    HostReply creation;
    bool unsettled; /* some session has a change */
    bool just_ticked;

    /* The worker's, while the match is busy. */
    bool trace_failed, recorder_failed;
    Scenario *scenario;
    Match *match;
    struct Trace *trace;
    struct Recorder *recorder;
    ByteWriter delivery; /* the inbox, as it was when the tick began */
    uint64_t tick_began_us, tick_ended_us;

    HostSessions sessions;
    ByteWriter inbox;
    MatchStatus status;
    Schedule schedule;
    Saving saving;
    Reloading reloading;
    HostedEnding ending;
    LoadWindow window;
    uint64_t late_ticks;
    uint64_t created_us, busy_since_us, empty_since_us, over_since_us;
};

struct Host {
    HostConfig config;
    Log *log;
    Net *net;
    UdpSocket socket;
    Tasks tasks;
    ARRAY(HostedMatch *) matches;
    uint32_t scenario_changes; /* tells the watcher to look at the files again */
    SpentTokens spent;
    HostCounters counters;
    uint64_t window_start_us, processor_us;
    uint32_t strained_windows;
    bool computing; /* the process has used the processor lately */
    int state_lock;
    bool watching, stopping, lost_data, resume_failed;
    uint64_t now_us, housekeeping_us, emptied_us;
    uint64_t trim_due_us, emptied_at_trim_us; /* for giving freed memory back */
};

static inline uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline void reply_with(HostReply reply, HostResult result, const char *message)
{
    if (reply.call) {
        reply.call(reply.context, result, message);
    }
}

/* Each file below calls only those above it. */

/* tasks.c */
bool tasks_open(Tasks *tasks, uint32_t threads, Error *err);
void tasks_close(Tasks *tasks);
void tasks_set_waker(Tasks *tasks, uv_async_t *waker);
/* Asks for a host_step soon. */
void tasks_wake(Tasks *tasks);
/* `work` runs in the pool, and then `finish` on the host's thread. */
void task_start(Tasks *tasks, Pool *pool, TaskStep *work, TaskStep *finish, void *argument);
/* Returns whether there were any. */
bool tasks_finish_done(Tasks *tasks);
void tasks_wait(Tasks *tasks);

/* folders.c */
bool folders_prepare(Host *host, Error *err);
/* Calls back with each name that ends in `suffix`, in order. */
typedef void StateFileVisit(void *context, const char *file);
bool state_folder_list(const Host *host, const char *suffix, StateFileVisit *visit, void *context,
                       Error *err);
/* These three give a libuv status. */
int file_status(const char *path, uv_stat_t *status);
int file_remove(const char *path);
int file_rename(const char *from, const char *to);
/* The caller frees these. */
char *state_path(const Host *host, const char *name);
char *record_path(const Host *host, const char *name);

/* hosted.c */
/* Cuts it to fit, between two characters. */
void copy_name(char out[NAME_SIZE], const char *name, size_t length);
HostedMatch *hosted_find(const Host *host, const char *name);
HostSession *session_find(const HostedMatch *hosted, MemberId member);
/* Lends the match to a worker. `finish` must call hosted_take_back. */
void hosted_lend(HostedMatch *hosted, TaskStep *work, TaskStep *finish, void *argument);
void hosted_take_back(HostedMatch *hosted);
void hosted_refresh_status(HostedMatch *hosted);
/* These three are for whichever thread has the match. */
void hosted_report_loss(HostedMatch *hosted, bool *reported, const Error *err);
void hosted_release_match(HostedMatch *hosted);
void hosted_set_scenario(HostedMatch *hosted, Scenario *scenario);

/* load.c */
void load_count_tick(HostedMatch *hosted, uint64_t duration_us, bool overran);
bool load_is_slow(const HostedMatch *hosted);
void load_review(Host *host);

/* tickets.c */
void tickets_open(TicketSeries *series, bool sealed);
Grant ticket_issue(HostSession *session);
/* Whose ticket it is, or NULL. */
HostSession *ticket_check(const HostedMatch *hosted, const Credential *credential, Grant *grant,
                          uint32_t *number);
SpentToken *spent_find(const SpentTokens *spent, const uint8_t nonce[TOKEN_NONCE_SIZE]);
void spent_prune(SpentTokens *spent, uint64_t unix_time);

/* spent_files.c: the spent tokens of matches that have ended. */
void spent_file_compose(const HostedMatch *hosted, ByteWriter *out);
/* Runs on any thread. It also removes the files whose tokens have expired. */
bool spent_file_write(const Host *host, const ByteWriter *content, Error *err);
bool spent_files_read(Host *host, Error *err);

/* sessions.c */
HostSession *session_add(HostedMatch *hosted);
void session_connect(HostSession *session, Connection *connection);
void session_received(void *owner, Channel channel, const uint8_t *packet, size_t size);
void session_lost(void *owner, Reason reason);
/* Ends its connection, if any. The reason decides whether the seat is held. */
void session_dismiss(HostSession *session, Reason reason, const char *text);
void session_describe(HostSession *session);
void sessions_settle(HostedMatch *hosted);
void sessions_expire(HostedMatch *hosted);
void sessions_free(HostSessions *sessions);
void inbox_deliver(Match *match, ByteWriter *inbox);
void sessions_dismiss(HostedMatch *hosted, Reason reason, const char *text);
void hosted_end(HostedMatch *hosted, AfterEnd after, Reason reason);

/* admission.c */
NetHandler admission_handler(Host *host);

/* saved_sessions.c: what the host adds to a save. */
void saved_sessions_write(const HostedMatch *hosted, ByteWriter *out);

typedef struct SavedSessions {
    bool newer; /* than this release can read */
    bool standing;
    MatchOptions options;
    ByteReader members; /* for match_load_members */
    HostSessions sessions;
    SpentTokens spent;
} SavedSessions;

bool saved_sessions_read(ByteReader in, SavedSessions *saved, Error *err);
void saved_sessions_free(SavedSessions *saved);

/* starting.c: these run on whichever thread has the match. */
void hosted_log_warnings(const HostedMatch *hosted, const Scenario *scenario);
Scenario *source_load(const ScenarioSource *source, const HostConfig *config, Error *err);
Match *hosted_make_match(HostedMatch *hosted, SimWorld *world, MatchOptions options);
/* At tick 0. */
Match *hosted_make_fresh_match(HostedMatch *hosted, const Scenario *scenario, Error *err);
bool hosted_start_trace(HostedMatch *hosted, const char *path, uint32_t every, Error *err);
/* With no path, into the record folder if there is one; a failure of that is only logged. */
bool hosted_start_recording(HostedMatch *hosted, const Scenario *scenario, const char *path,
                            Error *err);

/* opening.c */
typedef struct Opening {
    const char *name;
    ScenarioSource source; /* the path is copied */
    Scenario *scenario;
    bool standing, resume;
    MatchOptions options;
    const char *trace, *record;
    uint32_t trace_every;
    HostReply reply;
} Opening;

HostResult hosted_open(Host *host, const Opening *opening, Error *err);
/* Starts to load it, unchecked, and leaves it to the caller to put in the table. */
HostedMatch *hosted_create(Host *host, const Opening *opening);

/* reloading.c */
void reload_begin(HostedMatch *hosted);
void reload_apply(HostedMatch *hosted);
/* With the same scenario and members. */
void restart_begin(HostedMatch *hosted);

/* saving.c */
bool saving_is_stale(const HostedMatch *hosted);
void saving_review(HostedMatch *hosted);
void saving_begin(HostedMatch *hosted);
void saving_answer(Replies *replies, HostResult result, const char *message);

/* ending.c */
void hosted_end_if_due(HostedMatch *hosted);
/* Takes the next step of an ending match, which may be busy. */
void hosted_wind_down(HostedMatch *hosted);

/* running.c: starts whatever is due, and returns when the next thing will be. */
uint64_t hosted_advance(HostedMatch *hosted);

/* watch.c: reloads each match whose files have changed and then stayed as they are for a moment. */
typedef struct Watch Watch;
Watch *watch_start(Host *host, uv_loop_t *loop);
/* Call it after each host_step, to follow matches as they come, go and are reloaded. */
void watch_update(Watch *watch);
void watch_close(Watch *watch);
