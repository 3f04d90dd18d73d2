/*
 * The game's messages, as docs/protocol.md specifies them. Each writer appends a whole message;
 * each reader takes a message's body, and sets its `failed` if it is malformed.
 */
#pragma once

#include "common/text.h"
#include "proto/packet.h"
#include "proto/session.h"

enum {
    /* To the client. */
    MESSAGE_SETUP = MESSAGE_FIRST_GAME,
    MESSAGE_DEFINITIONS,
    MESSAGE_MAP,
    MESSAGE_STANDING,
    MESSAGE_PHASE,
    MESSAGE_PLAYER,
    MESSAGE_TRAINING,
    MESSAGE_REFUSAL,
    MESSAGE_EVENTS,
    MESSAGE_SNAPSHOT,
    MESSAGE_HERO,
    MESSAGE_INSPECTION,
    MESSAGE_VALUES,
    MESSAGE_SAY,
    MESSAGE_CAUSES,
    MESSAGE_TERRAIN,
    MESSAGE_REMEMBERED,
    MESSAGE_PROGRESS = 40,

    /* Either way. */
    MESSAGE_CUSTOM = 47,

    /* To the server. */
    MESSAGE_ACK = 48,
    MESSAGE_VIEW,
    MESSAGE_READY,
    MESSAGE_SELECT,
    MESSAGE_ORDER,
    MESSAGE_INPUT,
    MESSAGE_INSPECT,
    MESSAGE_RESTART
};

/* The definitions are themselves a list of messages, of these types. */
enum {
    DEFINITION_RULES = 1,
    DEFINITION_TEAM,
    DEFINITION_TYPE,
    DEFINITION_ROUTE,
    DEFINITION_OBSTACLE,
    DEFINITION_DESCRIPTION,
    DEFINITION_VAR,
    DEFINITION_STATUS,
    DEFINITION_ABILITY,
    DEFINITION_TYPE_RULES, /* of the type before it */
    DEFINITION_TERRAIN,
    DEFINITION_CLASS,
    DEFINITION_TYPE_ECONOMY,        /* of the type before it */
    DEFINITION_ABILITY_REQUIREMENTS /* of the ability before it */
};

/* And of these, which only explain the game to a player. */
enum {
    DEFINITION_ENDING = 32,
    DEFINITION_TYPE_FACTS /* of the type before it */
};

enum {
    WIRE_MAX_ENDINGS = 16,
    WIRE_NO_TEAM = 255,
    WIRE_MAX_TEAMS = 32,
    DEFINITIONS_MAX_SIZE = 1 << 27,
    ORDER_MAX_UNITS = 100000,
    LABEL_SIZE = 128, /* of a name from the scenario, with the terminator */
    CUSTOM_MAX_SIZE = 1024,
    NOTE_TEXT_SIZE = 1025,
    INPUT_MAX_REPEATS = 8,
    ACK_WINDOW = 64,
    TRAINING_MAX_QUEUE = 64,
    INSPECTION_MAX_ORDERS = 16,
    INSPECTION_MAX_CORNERS = 32,
    INSPECTION_TEXT_SIZE = 256
};

enum {
    TYPE_STEERED = 1,
    TYPE_ARMED = 2,
    TYPE_UNTARGETABLE = 4,
    TYPE_UNCOMMANDABLE = 8,
    TYPE_FLYING = 16
};

/* Gold and lives are in every match, so they have no definitions. Events keep them up to date. */
enum {
    WIRE_VAR_GOLD,
    WIRE_VAR_LIVES,
    WIRE_FIRST_VAR
};

typedef enum VarScope {
    SCOPE_MATCH,
    SCOPE_TEAM,
    SCOPE_SEAT,
    SCOPE_UNIT
} VarScope;

enum {
    STATUS_STOPS_MOVING = 1,
    STATUS_STOPS_ATTACKING = 2,
    STATUS_STOPS_CASTING = 4,
    STATUS_HIDES = 8,

    ABILITY_AT_POINT = 1,
    ABILITY_AT_UNIT = 2,
    ABILITY_AUTO = 4,
    ABILITY_ON_ENEMIES = 8,
    ABILITY_ON_ALLIES = 16
};

/* What a column of a unit's details holds. A stat is zero while it is the type's, else one more. */
typedef enum DetailKind {
    DETAIL_MAX_HP,
    DETAIL_SPEED, /* cells a second, in STAT_STEPS like the next two */
    DETAIL_SIGHT,
    DETAIL_RANGE,
    DETAIL_VAR,      /* less its minimum */
    DETAIL_COOLDOWN, /* the tick at which the ability is ready */
    DETAIL_STATUS,   /* zero, or 1 + its row + (stacks - 1) * the number of statuses */
    DETAIL_SITE,     /* zero once it is finished; else 1 + the work done, in SITE_STEPS */
    DETAIL_LOAD,     /* what it carries of the var */
    DETAIL_STOCK     /* what it has left to yield of the var */
} DetailKind;

enum {
    STAT_STEPS = 64, /* to a cell */
    SITE_STEPS = 200 /* to the whole */
};

typedef struct Detail {
    uint32_t kind;  /* DetailKind */
    uint32_t index; /* of the var or ability */
} Detail;

/* The match's own, beyond the simulation's. */
typedef enum Refusal {
    REFUSED_MALFORMED = 48,
    REFUSED_TOO_FAST,
    REFUSED_TOO_LARGE,
    REFUSED_NOT_STARTED,
    REFUSED_NO_SUCH_NAME,
    REFUSED_NO_LISTENER,
    REFUSED_END
} Refusal;

/* To the client */

enum {
    SETUP_FOG = 1,
    SETUP_DEBUG = 2,
    SETUP_RESTARTABLE = 4
};

typedef struct Setup {
    uint32_t tick, tick_rate;
    uint32_t interval; /* ticks from one snapshot to the next */
    uint32_t width, height;
    uint32_t flags;
    uint8_t role, team, seat;
} Setup;

void setup_write(ByteWriter *packet, const Setup *setup);
Setup setup_read(ByteReader *in);

typedef struct TeamStanding {
    int32_t gold, lives;
    bool defeated;
} TeamStanding;

typedef struct Standing {
    uint32_t wave;
    uint32_t winners, result_tick;
    char ending[NAME_SIZE]; /* empty until it is over */
    uint32_t team_count;
    TeamStanding teams[WIRE_MAX_TEAMS];
} Standing;

void standing_write(ByteWriter *packet, const Standing *standing);
Standing standing_read(ByteReader *in);

enum {
    PROGRESS_MAX_COUNTS = 64
};

/* A team's living units of the name that an ending waits for. */
typedef struct NamedCount {
    uint32_t ending, team, count;
} NamedCount;

typedef struct Progress {
    uint32_t next_wave; /* its tick; zero if that is not known yet */
    uint32_t count;
    NamedCount counts[PROGRESS_MAX_COUNTS]; /* those that are not zero */
} Progress;

void progress_write(ByteWriter *packet, const Progress *progress);
Progress progress_read(ByteReader *in);

enum {
    PLAYER_SEATED = 1,
    PLAYER_CONNECTED = 2,
    PLAYER_READY = 4
};

typedef struct PlayerMessage {
    uint8_t team, seat, flags;
    char name[NAME_SIZE];
} PlayerMessage;

void player_write(ByteWriter *packet, const PlayerMessage *player);
PlayerMessage player_read(ByteReader *in);

typedef struct Training {
    uint32_t unit, started;
    uint32_t count;
    uint32_t queue[TRAINING_MAX_QUEUE];
    bool has_rally;
    Vec2 rally;
} Training;

void training_write(ByteWriter *packet, const Training *training);
Training training_read(ByteReader *in);

typedef struct RefusalMessage {
    uint32_t tick, tag, code;
    char text[REASON_TEXT_SIZE];
} RefusalMessage;

void refusal_write(ByteWriter *packet, const RefusalMessage *refusal);
RefusalMessage refusal_read(ByteReader *in);

enum {
    EVENT_MAX_SIZE = 42
};

/* MESSAGE_EVENTS is a tick and then these, to its end. They are not messages themselves. */
typedef struct Event {
    uint8_t kind;
    uint8_t team; /* or WIRE_NO_TEAM */
    uint32_t unit, other;
    int32_t amount;
    bool has_place;
    uint32_t x, y; /* in POSITION_STEPS */
    uint32_t index;
    uint8_t seat;
} Event;

void event_write(ByteWriter *out, const Event *event);
Event event_read(ByteReader *in);

/* MESSAGE_SNAPSHOT is this and then blocks, to its end. */
typedef struct SnapshotHeader {
    uint32_t sequence; /* of the datagram, from 1 */
    uint32_t number;   /* of the snapshot, which goes on while the tick stands still */
    uint32_t tick;
} SnapshotHeader;

enum {
    SNAPSHOT_HEADER_MAX = MESSAGE_HEADER_MAX + 15
};

/* Pass what it returns to message_end. */
size_t snapshot_begin(ByteWriter *out, SnapshotHeader header);
SnapshotHeader snapshot_read_header(ByteReader *in);

typedef struct HeroReport {
    uint32_t unit;
    uint32_t sequence; /* of the last input that was used */
    Vec2 position;
    bool can_move;
    float step; /* cells a tick; zero if it is its type's */
} HeroReport;

void hero_write(ByteWriter *packet, const HeroReport *hero);
HeroReport hero_read(ByteReader *in);

typedef struct InspectedOrder {
    uint32_t kind, target;
    Vec2 point;
} InspectedOrder;

typedef struct Inspection {
    uint32_t tick, unit, target, since;
    float sight, lose_sight, range, reach, leash;
    Vec2 post;
    char name[LABEL_SIZE], state[LABEL_SIZE], transition[INSPECTION_TEXT_SIZE];
    uint32_t order_count, corner_count;
    InspectedOrder orders[INSPECTION_MAX_ORDERS];
    Vec2 corners[INSPECTION_MAX_CORNERS];
} Inspection;

void inspection_write(ByteWriter *packet, const Inspection *report);
Inspection inspection_read(ByteReader *in);

typedef enum SharedKind {
    SHARED_VAR,
    SHARED_STATUS,
    SHARED_PROVIDED, /* of a var that is a supply */
    SHARED_KIND_COUNT
} SharedKind;

/* MESSAGE_VALUES is a byte of flags and then these, to its end. What was never sent is zero. */
typedef struct SharedValue {
    uint8_t kind; /* SharedKind */
    uint32_t index;
    uint8_t team, seat; /* WIRE_NO_TEAM and zero where they do not apply */
    int32_t value;
} SharedValue;

enum {
    VALUES_REPLACE = 1, /* forget all the others first */
    SHARED_VALUE_MAX_SIZE = 11
};

void shared_value_write(ByteWriter *out, SharedValue value);
SharedValue shared_value_read(ByteReader *in);

typedef struct SayMessage {
    uint32_t tick;
    uint8_t team, seat; /* who it is for; WIRE_NO_TEAM and zero for all */
    bool repeated;      /* for a client that has just joined */
    char text[NOTE_TEXT_SIZE];
} SayMessage;

void say_write(ByteWriter *packet, const SayMessage *say);
SayMessage say_read(ByteReader *in);

/* An enemy building that is out of sight. */
typedef struct RememberedMessage {
    uint32_t unit;
    bool present; /* else it is to be forgotten, and the rest is left out */
    uint32_t type;
    uint8_t team;
    int32_t hp;
    Vec2 position;
} RememberedMessage;

void remembered_write(ByteWriter *packet, const RememberedMessage *building);
RememberedMessage remembered_read(ByteReader *in);

typedef struct CausesMessage {
    uint32_t tick, unit;
    char text[NOTE_TEXT_SIZE];
} CausesMessage;

void causes_write(ByteWriter *packet, const CausesMessage *causes);
CausesMessage causes_read(ByteReader *in);

/* Either way */

typedef struct Custom {
    uint32_t stamp;     /* to the server, a tag; from it, a tick */
    uint8_t team, seat; /* to the server, who is to get it; from it, who sent it */
    int32_t topic;
    const void *data;
    uint32_t size;
} Custom;

void custom_write(ByteWriter *packet, const Custom *custom);
Custom custom_read(ByteReader *in);

/* To the server */

typedef struct Ack {
    uint32_t reliable; /* game messages taken from the reliable channel */
    uint32_t newest;   /* sequence; zero for none */
    uint64_t missing;  /* bit n is set if newest - 1 - n has not been decoded */
} Ack;

void ack_write(ByteWriter *packet, const Ack *ack);
Ack ack_read(ByteReader *in);

/* In cells. No width means the whole map. */
typedef struct ViewArea {
    uint32_t x, y, width, height;
} ViewArea;

void view_write(ByteWriter *packet, const ViewArea *view);
ViewArea view_read(ByteReader *in);

/* For the messages that hold nothing else. */
void number_message_write(ByteWriter *out, uint32_t type, uint32_t number);

/* As many MESSAGE_SELECT as the ids need. They must ascend, from 1, without repeats. */
void selection_write(ByteWriter *out, const uint32_t *ids, uint32_t count);

typedef struct OrderMessage {
    uint32_t tag, kind;
    bool queue;
    Vec2 point;
    uint32_t target;
    int32_t value;
    uint32_t type;

    bool directed; /* the rest is there */
    Vec2 area;
    uint8_t seat;
    char team[LABEL_SIZE], against[LABEL_SIZE], route[LABEL_SIZE];
    char name[LABEL_SIZE], target_name[LABEL_SIZE];

    /* Left out if all are empty. */
    uint32_t index;
    float distance;
    char text[NOTE_TEXT_SIZE];
} OrderMessage;

void order_write(ByteWriter *packet, const OrderMessage *order);
/* The tag is good even if the rest is not. */
OrderMessage order_read(ByteReader *in);

enum {
    STEER_FULL = 127,
    STEER_ATTACK = 1
};

/* One tick's worth, laid out as on the wire. */
typedef struct Steer {
    int8_t x, y;
    uint8_t buttons;
} Steer;

/* No longer than 1. Prediction and the server must agree on it. */
Vec2 steer_direction(Steer steer);

typedef struct InputMessage {
    uint32_t unit;
    uint32_t newest; /* the sequence of the last one, from 1 */
    uint32_t count;
    Steer steers[INPUT_MAX_REPEATS];
} InputMessage;

void input_write(ByteWriter *packet, const InputMessage *input);
InputMessage input_read(ByteReader *in);
