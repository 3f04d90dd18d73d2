/*
 * The host is the running server: a table of matches behind one UDP port. It lets clients in, ticks
 * each match on a worker, and keeps the state folder. One thread owns it and calls host_step; that
 * is libuv's in `muster serve` (loop.h), and the test's own over a simulated network.
 */
#pragma once

#include "common/flags.h"
#include "log/log.h"
#include "match/match.h"
#include "net/udp.h"
#include "proto/token.h"

typedef struct Host Host;

enum {
    HOST_CATCH_UP_TICKS = 5 /* a match that is further behind lets the rest of the time go */
};

/* Its texts and its log must outlive the host. */
typedef struct HostConfig {
    const char *bind;
    uint16_t port;
    NetLimits limits;
    uint32_t threads; /* zero does all the work within host_step */
    uint32_t max_matches;

    KeyRing keys;     /* none leaves the server open */
    const char *name; /* that tokens must be for */
    const char *password;
    bool directors; /* an open server admits them */
    const char *director_password;

    MatchOptions match;          /* for those that do not bring their own */
    uint32_t tick_rate;          /* zero for each scenario's own */
    FlagList overrides;          /* KEY=VALUE, for the standing matches */
    const char *scenario_folder; /* all that host_create_match may read */
    const char *state_folder;
    const char *record_folder; /* a replay of every match */

    uint32_t hold_ms;    /* a seat, for a player who is away */
    uint32_t abandon_ms; /* a created match, with nobody in it */
    uint32_t linger_ms;  /* a match that is over, so that its players see how it ended */
    uint32_t save_every_ms;
    bool once; /* standing matches do not start again, and the host finishes with its last match */

    bool allow_restart;   /* when a player asks */
    bool restart_on_edit; /* that cannot apply to a running match */

    Log *log;
    uint64_t (*clock_us)(void); /* never steps; any thread may call it */
} HostConfig;

HostConfig host_default_config(void);

/* Binds the port and takes the state folder. */
Host *host_create(const HostConfig *config, Error *err);
/* Stops it first if need be, without waiting for clients to hear. */
void host_destroy(Host *host);

/* Does all that is due. Returns the time on the host's clock by which to call it again. */
uint64_t host_step(Host *host);

typedef enum HostResult {
    HOST_DONE,
    HOST_BAD_REQUEST, /* a bad name or scenario, or a feature that is not set up */
    HOST_MISSING,
    HOST_CONFLICT,    /* the name is taken, or the match is still loading or already ending */
    HOST_UNAVAILABLE, /* full, overloaded, draining or stopping */
    HOST_FAILED       /* such as a full disk */
} HostResult;

/* Hears how something slow went, exactly once: at once, or from within a later host_step. */
typedef struct HostReply {
    void (*call)(void *context, HostResult result, const char *message); /* may be NULL */
    void *context;
} HostReply;

/*
 * A match that the operator asked for at start. It is never abandoned, starts again when it is
 * over, and is resumed instead if the state folder has one of its name. The first is the default
 * match.
 */
typedef struct StandingMatch {
    const char *name;          /* NULL for the source's, without folder and extension */
    const char *source;        /* a scenario, a save or a demo's name */
    struct Scenario *scenario; /* instead of a source; the host takes it over */
    const uint64_t *seed;
    const char *trace, *record; /* files for its first round */
    uint32_t trace_every;
} StandingMatch;

/* The reply is called only if this returns HOST_DONE. */
HostResult host_add_standing_match(Host *host, const StandingMatch *standing, HostReply reply,
                                   Error *err);

/* Starts to load whatever else the state folder holds. False if it could not take them all. */
bool host_resume(Host *host, Error *err);
/* A save could not be read. It was left alone, and the host is stopping. */
bool host_resume_failed(const Host *host);

/* For key rotation. Clients that are in stay in. */
void host_set_keys(Host *host, const KeyRing *keys);

/* Saves every match if there is a state folder, and sends the clients away. */
void host_stop(Host *host);
/* After host_stop, for matches that are stuck: tells their clients. Then exit, without
 * host_destroy. */
void host_give_up(Host *host);
/* Stopped or drained, with nothing left to do. */
bool host_is_finished(const Host *host);
/* Whether a last save, a trace or a recording could not be written. */
bool host_lost_data(const Host *host);

const UdpSocket *host_socket(const Host *host);
/* For a host without threads: the match of that name, or NULL. */
const Match *host_peek(const Host *host, const char *name);
