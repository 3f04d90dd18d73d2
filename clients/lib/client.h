/* The inside of a client. */
#pragma once

#include "blocks.h"
#include "details.h"
#include "events.h"
#include "link.h"
#include "source.h"
#include "timeline.h"

#include "common/sight.h"

enum {
    HERO_HISTORY = 128, /* inputs */
    DETAIL_LISTS = 6
};

typedef struct HeroPrediction {
    uint32_t unit;
    Steer held;
    bool attack_pending; /* so that a click between two ticks still counts */

    uint32_t sequence;          /* of the newest input */
    Steer inputs[HERO_HISTORY]; /* by sequence */
    double phase;               /* ticks since that was made */
    double resent;              /* the phase at which it was last sent */

    bool predicting;
    HeroReport report;
    uint32_t report_number;
    Vec2 before, after; /* the newest input */
    Vec2 error;         /* what is still shown of past corrections */
} HeroPrediction;

typedef struct FogMap {
    uint8_t *cells; /* MusterFog; NULL until it is first asked for */
    BitPlane walls, no_walls, seen, fresh;
    bool walls_stale;
    uint32_t snapshot, map_revision; /* for which `cells` was worked out */
} FogMap;

/* What holds for one connection, and starts afresh with the next. */
typedef struct JoinState {
    bool set_up, defined, loaded;
    Ack ack;
    bool ack_due;
    uint32_t unacknowledged; /* datagrams */
    uint32_t number;         /* of the snapshot whose datagram is being read */
    bool told_ready;
    ViewArea told_view;
    uint32_t told_inspected;
    HeroReport hero; /* the latest, whether or not it is being predicted */
} JoinState;

struct MusterClient {
    Link *link; /* NULL with a source, and after a failure */
    PacketSource source;
    LinkStatus last_status;
    double now, their_time; /* seconds */
    uint32_t flags;
    bool has_time;
    bool failed;
    char reason_name[NAME_SIZE], reason_text[1024];

    JoinState session;
    Setup setup;
    Inspection inspection;
    Standing standing;
    uint32_t phase, players_needed;
    uint32_t definitions_revision, map_revision;
    ByteWriter arriving_definitions;
    Definitions definitions;
    CellMap map;
    CellMap terrain; /* a terrain for each cell; no cells until there is any */
    FogMap fog;
    KeyedList players;    /* PlayerMessage, by team and seat */
    KeyedList trainings;  /* Training, by unit */
    KeyedList values;     /* int32_t, by shared_value_key */
    KeyedList remembered; /* RememberedMessage, by unit */
    SayMessage said;
    CausesMessage causes;
    ByteWriter detail_lists[DETAIL_LISTS];

    Blocks blocks;
    Tracks tracks;
    Timeline timeline;
    EventQueue unit_events, other_events;
    Message held; /* with MUSTER_RAW, the first of the next tick */
    bool holding;

    bool ready;
    uint32_t last_tag;
    uint32_t inspected;
    ViewArea view;
    ByteWriter outgoing; /* reliable messages that the link has not taken yet */
    HeroPrediction hero;
};

static inline uint32_t shared_value_key(SharedValue value)
{
    return (uint32_t)value.team << 24 | (uint32_t)value.seat << 16 | value.index << 2 | value.kind;
}

/* client.c. NULL when out of memory. */
MusterClient *client_from_link(const LinkConfig *config, uint32_t flags);
MusterClient *client_closed(const char *reason_name, const char *reason_text);

/* status.c */
/* Closes the client with a reason for muster_status. The texts are copied. */
void client_fail(MusterClient *client, const char *reason_name, const char *reason_text);
bool client_is_joined(const MusterClient *client);
/* These copy between our struct and the caller's, which starts with its size. NULL gives false. */
bool copy_out(void *theirs, const void *ours, size_t our_size);
void copy_in(void *ours, size_t our_size, const void *theirs);

/* receive.c. False if it is malformed, or memory ran out, which also fails the client. */
bool client_receive(MusterClient *client, Message *message);

/* send.c */
/* The acknowledgement, the view and the like if they are due, and whatever is queued. */
void client_send_due(MusterClient *client);
void client_send_ack(MusterClient *client);
void client_send_unreliably(MusterClient *client, const ByteWriter *packet);

/* world.c */
bool client_show_unit(const MusterClient *client, const Track *track, MusterUnit *unit);

/* hero.c */
void hero_advance(MusterClient *client, double elapsed_ticks);
void hero_correct(MusterClient *client, const HeroReport *report);
void hero_show(const HeroPrediction *hero, MusterUnit *unit);

/* map.c */
bool client_map_resize(MusterClient *client, int width, int height);
/* These two are false when out of memory. */
bool client_map_add_terrain(MusterClient *client);
bool client_map_set_cell(MusterClient *client, int x, int y, Cell cell, uint32_t terrain);
void client_map_free(MusterClient *client);

static inline bool client_may_restart(const MusterClient *client)
{
    return client->setup.flags & SETUP_RESTARTABLE && client->setup.role != ROLE_SPECTATOR;
}

/* terrain.c */
/* As the server has it, with its terrain. */
Cell client_true_cell(const MusterClient *client, int x, int y);
/* Where a unit of that type gets to with a step that is meant for plain floor. */
Vec2 client_walk(const MusterClient *client, const MusterType *type, Vec2 from, Vec2 step);
