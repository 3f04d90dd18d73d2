/*
 * The Muster client library. Call muster_update once a frame, then read the world and give orders.
 *
 * Nothing blocks, exits or calls back, but muster_wait, which is there to block. One thread at a
 * time may use a client. Text is UTF-8, and pointers that the library hands out stay valid until
 * the next muster_update. Distances are cells, x to the right and y down; times are ticks unless
 * said.
 *
 * Structs only ever grow, beyond their end and its padding. Zero one and set `size` to its sizeof
 * before passing it, in either direction. Functions that return int32_t give 1 for yes and 0 for
 * no. Ignore the values of an enumeration that you do not know: later servers may add some.
 */
#ifndef MUSTER_H
#define MUSTER_H

#include <stdint.h>

#if defined(_WIN32) && defined(MUSTER_EXPORTS)
#define MUSTER_API __declspec(dllexport)
#elif defined(__GNUC__)
#define MUSTER_API __attribute__((visibility("default")))
#else
#define MUSTER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MusterClient MusterClient;

enum {
    MUSTER_NO_TEAM = 255,
    MUSTER_MAX_ORDER_UNITS = 100000,
    MUSTER_MAX_MESSAGE = 1024
};

MUSTER_API const char *muster_version(void);

/* Connecting */

enum MusterRole {
    MUSTER_PLAYER,
    MUSTER_SPECTATOR,
    MUSTER_DIRECTOR
};

enum MusterOptionFlags {
    MUSTER_MANUAL_READY = 1, /* not ready until muster_set_ready says so */
    MUSTER_NO_REJOIN = 2,
    MUSTER_RAW = 4 /* for bots: values as last received, and one tick for each muster_update */
};

/* Zero or NULL asks for the default. The texts are copied. */
typedef struct MusterOptions {
    uint32_t size;
    uint32_t flags;      /* MusterOptionFlags */
    const char *address; /* HOST[:PORT]; by default 127.0.0.1:7777 */
    const char *match;
    const char *team;
    const char *name;
    const char *password;
    const char *token;
    uint32_t role; /* MusterRole */
    uint32_t connect_timeout_ms;
    uint32_t rejoin_timeout_ms;
} MusterOptions;

/* NULL only when out of memory. Any other failure gives a closed client that says why. */
MUSTER_API MusterClient *muster_connect(const MusterOptions *options);

/* Gives up the seat and frees the client. NULL is safe. */
MUSTER_API void muster_close(MusterClient *client);

/*
 * Sends, receives and moves the shown time on. `now` is in seconds on any clock that never steps,
 * such as muster_now. With MUSTER_RAW, 1 means that it stopped before a newer tick: call it again.
 */
MUSTER_API int32_t muster_update(MusterClient *client, double now);
MUSTER_API double muster_now(void);

/* Sleeps until something arrives or the time is up, for programs that have no frames. */
MUSTER_API void muster_wait(MusterClient *client, uint32_t timeout_ms);

enum MusterState {
    MUSTER_CONNECTING,
    MUSTER_JOINED,    /* and the definitions are here; the map and the units follow */
    MUSTER_REJOINING, /* the last known world can still be read */
    MUSTER_CLOSED
};

typedef struct MusterStatus {
    uint32_t size;
    uint32_t state;          /* MusterState */
    const char *reason_name; /* when rejoining or closed, a word such as "match_full"; else "" */
    const char *reason_text; /* the same for a person */
    uint64_t bytes_sent, bytes_received;
    uint32_t round_trip_ms;
    uint32_t delay_ms; /* how far the shown time is behind the newest snapshot */
} MusterStatus;

MUSTER_API void muster_status(const MusterClient *client, MusterStatus *status);

/* The match */

enum MusterPhase {
    MUSTER_WAITING,
    MUSTER_RUNNING,
    MUSTER_PAUSED,
    MUSTER_OVER
};

enum MusterMatchFlags {
    MUSTER_MATCH_FOG = 1,        /* this client sees only what its team does */
    MUSTER_MATCH_DEBUG = 2,      /* muster_inspect works */
    MUSTER_MATCH_LOADED = 4,     /* the whole map is here */
    MUSTER_MATCH_RESTARTABLE = 8 /* muster_restart works */
};

typedef struct MusterMatch {
    uint32_t size;
    uint32_t flags; /* MusterMatchFlags */
    const char *name;
    double shown_tick; /* the moment that muster_units shows */
    uint32_t tick;     /* the newest received */
    uint32_t tick_rate;
    uint32_t phase; /* MusterPhase */
    uint32_t role;  /* MusterRole */
    uint32_t team, seat;
    uint32_t width, height;
    uint32_t team_count, type_count, route_count, player_count;
    uint32_t players_needed; /* more, before it starts */
    uint32_t wave, wave_count;
    uint32_t time_limit;   /* the tick at which it ends, or zero */
    uint32_t definitions;  /* changes whenever teams, types and routes must be read again */
    uint32_t map_revision; /* changes whenever a cell does */
    uint32_t winners;      /* when it is over, one bit for each team; none in a draw */
    uint32_t result_tick;
    const char *ending;      /* when it is over, a word such as "time_limit"; else "" */
    const char *description; /* the scenario's, for players; "" if none */
    uint32_t snapshots;      /* how many have begun to arrive on this connection */
    uint32_t snapshot_interval;
    const char *said; /* the latest text that the scenario showed to this client, or "" */
    uint32_t said_tick;
    uint32_t var_count, effect_count, ability_count;
    uint32_t next_wave; /* the tick at which it begins; zero while that is not known */
} MusterMatch;

/* No until the definitions have arrived. */
MUSTER_API int32_t muster_match(const MusterClient *client, MusterMatch *match);

/* One of the scenario's `endings`, for showing the player's goals. */
typedef struct MusterEnding {
    uint32_t size;
    uint32_t winner;         /* the team that it names, or MUSTER_NO_TEAM */
    const char *when;        /* a word such as "unit_dies" */
    const char *unit;        /* the name of the units that it waits for, or "" */
    const char *description; /* for players; "" if none */
    const int32_t *left; /* those units, for each team; negative if it was never seen to have any */
    uint32_t left_count;
} MusterEnding;

/* No past the last. Only the first 16 are known. */
MUSTER_API int32_t muster_ending(const MusterClient *client, uint32_t index, MusterEnding *ending);

typedef struct MusterTeam {
    uint32_t size;
    uint32_t seats;
    const char *name;
    const uint32_t *builds; /* the types that it may build */
    uint32_t build_count;
    uint32_t friends;    /* one bit for itself and each ally */
    int32_t gold, lives; /* negative if it has none, or they are hidden */
    uint32_t defeated;
    uint32_t reserved;   /* padding in the first release */
    uint32_t is_neutral; /* it is nobody's enemy */
} MusterTeam;

MUSTER_API int32_t muster_team(const MusterClient *client, uint32_t index, MusterTeam *team);

enum MusterTypeFlags {
    MUSTER_TYPE_STEERED = 1, /* a hero */
    MUSTER_TYPE_ARMED = 2,
    MUSTER_TYPE_UNTARGETABLE = 4,
    MUSTER_TYPE_UNCOMMANDABLE = 8,
    MUSTER_TYPE_FLYING = 16
};

/* An amount of a var, the stacks of a status, or the tick at which an ability is ready. */
typedef struct MusterValue {
    uint32_t index; /* of the var, status or ability */
    int32_t amount;
} MusterValue; /* this one will not grow */

typedef struct MusterType {
    uint32_t size;
    uint32_t flags; /* MusterTypeFlags */
    const char *name;
    const char *user;       /* the game's own JSON; "" if none */
    const uint32_t *trains; /* the types that it can train */
    uint32_t train_count;
    int32_t hp;
    float radius, speed; /* cells a second */
    float sight, range, splash;
    int32_t cost, refund; /* refund is negative if it cannot be sold */
    uint32_t footprint;   /* side of the square of cells that a building covers; else zero */
    uint32_t train_time;
    uint32_t state_count;
    const char *tags; /* with a space between them */
    const uint32_t *abilities;
    const MusterValue *costs, *refunds; /* in every var; `cost` and `refund` are the gold */
    uint32_t ability_count, cost_count, refund_count;
    float fov;      /* degrees round its facing within which it notices enemies */
    uint32_t moves; /* its class of movement: see muster_move_class */
    int32_t damage; /* of its first weapon */
    uint32_t cooldown;
    float armor;
    const char *description; /* for players; "" if none */
} MusterType;

MUSTER_API int32_t muster_type(const MusterClient *client, uint32_t index, MusterType *type);

/* A type's part in the economy. The lists of values are by var. */
typedef struct MusterEconomy {
    uint32_t size;
    uint32_t build_time;        /* for one worker; zero if it needs none */
    const MusterValue *yields;  /* when it is new */
    const MusterValue *gathers; /* with the size of a load */
    const uint32_t *deposits;   /* the vars that can be delivered to it */
    const uint32_t *builds;     /* the types that it can construct */
    const MusterValue *provides, *uses;
    uint32_t yield_count, gather_count, deposit_count, build_count, provide_count, use_count;
    int32_t research; /* the status that training it gives the team; negative for a unit */
} MusterEconomy;

MUSTER_API int32_t muster_economy(const MusterClient *client, uint32_t type,
                                  MusterEconomy *economy);

/* "" if there is no such state. */
MUSTER_API const char *muster_state_name(const MusterClient *client, uint32_t type, uint32_t state);

enum MusterVarScope {
    MUSTER_OF_MATCH,
    MUSTER_OF_TEAM,
    MUSTER_OF_SEAT,
    MUSTER_OF_UNIT
};

/* Every match has these two, as its first vars. */
enum MusterVarIndex {
    MUSTER_VAR_GOLD,
    MUSTER_VAR_LIVES
};

typedef struct MusterVar {
    uint32_t size;
    uint32_t scope; /* MusterVarScope */
    const char *name;
    int32_t min, max;
    uint32_t is_supply; /* its value is what types provide less what they use */
} MusterVar;

MUSTER_API int32_t muster_var(const MusterClient *client, uint32_t index, MusterVar *var);

enum MusterEffectFlags {
    MUSTER_EFFECT_STOPS_MOVING = 1,
    MUSTER_EFFECT_STOPS_ATTACKING = 2,
    MUSTER_EFFECT_STOPS_CASTING = 4,
    MUSTER_EFFECT_HIDES = 8
};

/* One of the scenario's `statuses`. MusterStatus is the connection's. */
typedef struct MusterEffect {
    uint32_t size;
    uint32_t flags; /* MusterEffectFlags */
    const char *name;
    const char *user;  /* the game's own JSON; "" if none */
    uint32_t duration; /* zero if it is permanent */
    uint32_t max_stacks;
} MusterEffect;

MUSTER_API int32_t muster_effect(const MusterClient *client, uint32_t index, MusterEffect *effect);

enum MusterAbilityFlags {
    MUSTER_ABILITY_AT_POINT = 1,
    MUSTER_ABILITY_AT_UNIT = 2,
    MUSTER_ABILITY_AUTO = 4,
    MUSTER_ABILITY_ON_ENEMIES = 8, /* its unit must be one */
    MUSTER_ABILITY_ON_ALLIES = 16
};

typedef struct MusterAbility {
    uint32_t size;
    uint32_t flags; /* MusterAbilityFlags */
    const char *name;
    const char *description, *user; /* for players, and the game's own JSON; "" if none */
    const MusterValue *costs;
    uint32_t cost_count;
    float range; /* negative if it has no limit */
    uint32_t cast_time, cooldown;
    uint32_t button; /* the hero's button that it is meant for, from 1; zero for none */
    float area;      /* the `within` of its first step that has one, for drawing; else zero */
} MusterAbility;

MUSTER_API int32_t muster_ability(const MusterClient *client, uint32_t index,
                                  MusterAbility *ability);

typedef struct MusterRoute {
    uint32_t size;
    uint32_t is_lane; /* creeps follow it, and nothing may be built on it */
    const char *name;
    const float *points; /* x, y, x, y... */
    uint32_t point_count;
    uint32_t reserved;   /* padding in the first release */
    const float *starts; /* x, y... of spawners whose creeps find their own way to its one point */
    uint32_t start_count;
} MusterRoute;

/* Under fog, only the lanes are known. */
MUSTER_API int32_t muster_route(const MusterClient *client, uint32_t index, MusterRoute *route);

typedef struct MusterPlayer {
    uint32_t size;
    uint32_t team, seat;
    uint32_t connected, ready;
    const char *name;
} MusterPlayer;

MUSTER_API int32_t muster_player(const MusterClient *client, uint32_t index, MusterPlayer *player);

MUSTER_API void muster_set_ready(MusterClient *client, int32_t ready);

/* Asks the server to start the match again. Everyone then rejoins by themselves. No if not allowed.
 */
MUSTER_API int32_t muster_restart(MusterClient *client);

/* The map */

/* A cell is a byte with one of these in its low three bits, and an obstacle's type above them. */
enum MusterCellKind {
    MUSTER_FLOOR,
    MUSTER_WALL,
    MUSTER_VOID,
    MUSTER_OBSTACLE,
    MUSTER_BUILDING
};

/* Width times height cells, row by row, as last seen; void until they arrive. NULL before that. */
MUSTER_API const uint8_t *muster_cells(const MusterClient *client);

/*
 * The terrain of each cell, laid out like muster_cells, where 0 is plain floor. NULL if the
 * scenario has none. In muster_cells, terrain that ground units can enter is floor and the rest is
 * void.
 */
MUSTER_API const uint8_t *muster_terrain(const MusterClient *client);

/* "" if there is no such terrain. */
MUSTER_API const char *muster_terrain_name(const MusterClient *client, uint32_t terrain);

/* Class 0 is ground and class 1 is air. */
typedef struct MusterMoveClass {
    uint32_t size;
    uint32_t is_flying; /* over every cell */
    const char *name;
    const float *speeds; /* a factor for each terrain; zero if it cannot enter */
    uint32_t speed_count;
} MusterMoveClass;

MUSTER_API int32_t muster_move_class(const MusterClient *client, uint32_t index,
                                     MusterMoveClass *moves);

/* "" if there is no such type of obstacle. */
MUSTER_API const char *muster_obstacle_name(const MusterClient *client, uint32_t obstacle_type);

enum MusterFog {
    MUSTER_UNEXPLORED,
    MUSTER_EXPLORED,
    MUSTER_IN_SIGHT
};

/* A MusterFog for each cell, for drawing, worked out from friendly units. NULL without fog. */
MUSTER_API const uint8_t *muster_fog(MusterClient *client);

typedef struct MusterSite {
    uint32_t size;
    int32_t x, y; /* the top left cell */
    uint32_t side;
    uint32_t refusal; /* MusterRefusal; zero if nothing that the client knows of forbids it */
} MusterSite;

/* Whether a building of that type could go at the point. `site` may be NULL. */
MUSTER_API int32_t muster_can_build(MusterClient *client, uint32_t type, float x, float y,
                                    MusterSite *site);

/* Units */

/* What is on screen. The rest comes once a second. No width is the whole map, as at first. */
MUSTER_API void muster_set_view(MusterClient *client, float x, float y, float width, float height);

enum MusterUnitFlags {
    MUSTER_UNIT_DEAD = 1,
    MUSTER_UNIT_MINE = 2, /* this client may give it orders */
    MUSTER_UNIT_COARSE =
        4, /* out of view: its place is good to half a cell, and it has no facing */
    MUSTER_UNIT_PREDICTED = 8,
    MUSTER_UNIT_DETAILED = 16, /* muster_details has something to say of it */
    MUSTER_UNIT_SITE = 32      /* it is under construction */
};

enum MusterStance {
    MUSTER_AGGRESSIVE,
    MUSTER_DEFENSIVE,
    MUSTER_HOLD_GROUND,
    MUSTER_HOLD_FIRE
};

/* It comes in arrays, so its size is an argument. */
typedef struct MusterUnit {
    uint32_t id; /* never zero, and never reused within a match */
    float x, y;
    float facing; /* radians from +x toward +y */
    int32_t hp;
    uint32_t as_of; /* the tick of the newest values received for it */
    uint16_t type;
    uint8_t team;
    uint8_t owner;  /* a seat, or zero for the whole team */
    uint8_t state;  /* see muster_state_name */
    uint8_t stance; /* MusterStance */
    uint16_t flags; /* MusterUnitFlags */
    int32_t max_hp;
} MusterUnit;

/*
 * Writes up to `capacity` units, as they are at the shown time and in no special order. Returns how
 * many there are, which may be more.
 */
MUSTER_API uint32_t muster_units(MusterClient *client, MusterUnit *units, uint32_t capacity,
                                 uint32_t unit_size);
MUSTER_API int32_t muster_unit(MusterClient *client, uint32_t id, MusterUnit *unit,
                               uint32_t unit_size);

/* As last received. The lists are valid until the next call that fills one of these. */
typedef struct MusterDetails {
    uint32_t size;
    float speed, sight, range; /* with statuses applied */
    const MusterValue *vars;
    const MusterValue *effects;   /* its statuses, with their stacks */
    const MusterValue *cooldowns; /* each of its abilities, with the tick at which it is ready */
    uint32_t var_count, effect_count, cooldown_count;
    float progress;              /* of a site, from 0; 1 for any other unit */
    const MusterValue *loads;    /* what a worker carries */
    const MusterValue *yields;   /* what a source has left */
    const MusterValue *supplies; /* for a team: how much of each supply is provided */
    uint32_t load_count, yield_count, supply_count;
} MusterDetails;

/* Under fog, an enemy has no vars or cooldowns here. */
MUSTER_API int32_t muster_details(MusterClient *client, uint32_t id, MusterDetails *details);

/*
 * The vars of the match, the team and the seat, and the team's statuses, as far as fog allows.
 * `team` may be MUSTER_NO_TEAM and `seat` zero. Gold and lives are among them if the team has any.
 */
MUSTER_API int32_t muster_team_details(MusterClient *client, uint32_t team, uint32_t seat,
                                       MusterDetails *details);

/* Whether the unit has the ability, and it is ready, paid for and not disabled. Its `if` is not
 * known. */
MUSTER_API int32_t muster_can_cast(MusterClient *client, uint32_t id, uint32_t ability);

/* Whether this client's team and seat have what a type costs. */
MUSTER_API int32_t muster_can_afford(const MusterClient *client, uint32_t type);

typedef struct MusterLack {
    uint32_t size;
    uint32_t refusal; /* MusterRefusal; zero if nothing is missing */
    uint32_t index;   /* of the var, type or status that is */
} MusterLack;

/* Whether they lack a requirement, the price or the supply for a type. `lack` may be NULL. */
MUSTER_API int32_t muster_lack(const MusterClient *client, uint32_t type, MusterLack *lack);

/*
 * The order that would set a worker to work on the unit `target`, or if that is zero on the
 * obstacle at x, y: MUSTER_GATHER or MUSTER_REPAIR. MUSTER_MOVE if there is no work for it there.
 */
MUSTER_API uint32_t muster_work_order(const MusterClient *client, uint32_t worker, uint32_t target,
                                      float x, float y);

/* An enemy building under fog, as the team last saw it. It can be the target of an attack. */
typedef struct MusterRemembered {
    uint32_t size;
    uint32_t id, type, team;
    int32_t hp;
    float x, y;
} MusterRemembered;

/* No past the last. One that comes back into sight leaves this list and is among the units. */
MUSTER_API int32_t muster_remembered(const MusterClient *client, uint32_t index,
                                     MusterRemembered *building);

typedef struct MusterTraining {
    uint32_t size;
    uint32_t count;
    const uint32_t *queue; /* types; the first is being trained */
    uint32_t started;      /* the tick at which the first began */
    uint32_t has_rally;
    float rally_x, rally_y;
} MusterTraining;

/* For a unit of the client's own team. No if it has neither a queue nor a rally point. */
MUSTER_API int32_t muster_training(const MusterClient *client, uint32_t id,
                                   MusterTraining *training);

/* Events */

/* Those about a unit are for effects: they come from the view, and may be lost. */
enum MusterEventKind {
    MUSTER_EVENT_SPAWN,
    MUSTER_EVENT_SWING,  /* unit attacks other; amount: ticks of wind-up */
    MUSTER_EVENT_SHOT,   /* unit fires at other; amount: ticks in flight */
    MUSTER_EVENT_CANCEL, /* unit's swing was cut short */
    MUSTER_EVENT_MISS,
    MUSTER_EVENT_HIT,   /* other hit unit for amount, after armour and with any overkill */
    MUSTER_EVENT_HEAL,  /* unit gained amount from other */
    MUSTER_EVENT_DEATH, /* unit was killed by other */
    MUSTER_EVENT_GOAL,
    MUSTER_EVENT_REMOVE,
    MUSTER_EVENT_CELL,    /* the cell at x, y became amount, with the terrain `index` */
    MUSTER_EVENT_GOLD,    /* team now has amount */
    MUSTER_EVENT_LIVES,   /* team now has amount */
    MUSTER_EVENT_WAVE,    /* wave number amount began */
    MUSTER_EVENT_RESULT,  /* see muster_match */
    MUSTER_EVENT_REFUSED, /* other: the tag of the order; amount: MusterRefusal; data: why, as text
                           */
    MUSTER_EVENT_DEFEAT,  /* team is out */
    MUSTER_EVENT_CAST,    /* unit's ability `index` landed, on other if it takes a unit */
    MUSTER_EVENT_APPLY,   /* unit, or else team, now has amount stacks of status `index` */
    MUSTER_EVENT_CLEAR,
    MUSTER_EVENT_VAR,   /* for directors: var `index` of unit, or of team and seat, is now amount */
    MUSTER_EVENT_MORPH, /* unit became type `index` */
    MUSTER_EVENT_CONVERT,
    MUSTER_EVENT_TELEPORT,
    MUSTER_EVENT_SIGNAL,       /* for directors */
    MUSTER_EVENT_SAY,          /* data: text for the player */
    MUSTER_EVENT_GATHER = 27,  /* unit took amount of var `index` from other, or from an obstacle */
    MUSTER_EVENT_DELIVER,      /* unit brought amount of var `index` to other */
    MUSTER_EVENT_FINISH,       /* unit, a site, is complete; or it has done the research `index` */
    MUSTER_EVENT_MESSAGE = 255 /* from team and seat, or a director; amount: its topic; data */
};

typedef struct MusterEvent {
    uint32_t size;
    uint32_t kind; /* MusterEventKind */
    uint32_t tick;
    uint32_t unit, other; /* zero for none, or for one that is not seen */
    int32_t amount;
    uint32_t team, seat;
    float x, y;       /* where unit is; negative if that is not known */
    const char *data; /* followed by a NUL; valid until the next muster_next_event too */
    uint32_t data_size;
    uint32_t reserved; /* padding in the first release */
    uint32_t index;    /* the ability, status, var or type that it is about */
} MusterEvent;

/* Events about units wait for the shown time to reach their tick. Take them all every frame. */
MUSTER_API int32_t muster_next_event(MusterClient *client, MusterEvent *event);

/* As traces spell it: "swing". */
MUSTER_API const char *muster_event_name(uint32_t kind);

/* Orders */

enum MusterOrderKind {
    MUSTER_MOVE,        /* units, x, y */
    MUSTER_ATTACK_MOVE, /* units, x, y */
    MUSTER_PATROL,      /* units, x, y */
    MUSTER_ATTACK,      /* units, target */
    MUSTER_ATTACK_CELL, /* units, x, y */
    MUSTER_FOLLOW,      /* units, target */
    MUSTER_HOLD,        /* units */
    MUSTER_STOP,        /* units */
    MUSTER_STANCE,      /* units, value: MusterStance */
    MUSTER_STEER,       /* units, x, y: a direction, value: attack; players use muster_steer */
    MUSTER_BUILD,       /* type, x, y, units: any builders; from a director, team and seat too */
    MUSTER_SELL,        /* units */
    MUSTER_TRAIN,       /* units, type, value: how many */
    MUSTER_RALLY,       /* units, x, y */
    MUSTER_CANCEL, /* units: each gives up the last in its training queue, or is a site to drop */

    /* For directors. */
    MUSTER_SPAWN,    /* team, seat, type, x, y, width, height, value: count, name, route, against */
    MUSTER_DAMAGE,   /* units, value */
    MUSTER_HEAL,     /* units, value */
    MUSTER_GOLD,     /* team, value: the change */
    MUSTER_SET_CELL, /* x, y, width, height, value: the cell */
    MUSTER_END,      /* team: the winner, or none for a draw */

    MUSTER_CAST = 22, /* for players too: units, index, and x, y or target */
    MUSTER_ADD,       /* index, value; units, or team and seat */
    MUSTER_SET,
    MUSTER_APPLY, /* index, value: stacks; units or team */
    MUSTER_CLEAR,
    MUSTER_MORPH,    /* units, type */
    MUSTER_REMOVE,   /* units */
    MUSTER_TELEPORT, /* units, x, y */
    MUSTER_PUSH,     /* units, x, y: from where, distance */
    MUSTER_CONVERT,  /* units, team */
    MUSTER_SIGNAL,   /* units, text: its name, x, y */
    MUSTER_WAVE,
    MUSTER_SAY, /* text; team and seat, or neither */

    /* For players too. */
    MUSTER_GATHER = 36, /* units, and target or x, y */
    MUSTER_REPAIR       /* likewise; also to work on a site */
};

typedef struct MusterOrder {
    uint32_t size;
    uint32_t kind; /* MusterOrderKind */
    const uint32_t *units;
    uint32_t unit_count;
    uint32_t queue; /* after the units' other orders instead of in their place */
    float x, y;
    uint32_t target;
    int32_t value;
    uint32_t type;

    /* For directors. Names are those of the scenario. */
    uint32_t seat;
    float width, height;
    const char *team, *against, *route;
    const char *name;        /* every unit of this name instead of `units` */
    const char *target_name; /* instead of `target` */

    uint32_t index; /* the ability, var or status */
    float distance;
    const char *text; /* what to say; else, instead of `index`, a name: also a signal's or a damage
                         kind's */
} MusterOrder;

/* No reason tells a unit that is hidden from one that is dead or never was. */
enum MusterRefusal {
    MUSTER_ACCEPTED,
    MUSTER_REFUSED_INVALID,
    MUSTER_REFUSED_FORBIDDEN,
    MUSTER_REFUSED_NO_UNITS,
    MUSTER_REFUSED_NO_TARGET,
    MUSTER_REFUSED_UNABLE,
    MUSTER_REFUSED_QUEUE_FULL,
    MUSTER_REFUSED_NO_GOLD,
    MUSTER_REFUSED_BLOCKED,
    MUSTER_REFUSED_ON_ROUTE,
    MUSTER_REFUSED_SEALS_WAY,
    MUSTER_REFUSED_UNIT_LIMIT,
    MUSTER_REFUSED_MATCH_OVER,
    MUSTER_REFUSED_UNSEEN,
    MUSTER_REFUSED_JUGGLING,
    MUSTER_REFUSED_NOT_READY,  /* the ability's cooldown has not ended */
    MUSTER_REFUSED_CANNOT_PAY, /* of a var other than gold */
    MUSTER_REFUSED_NO_SUPPLY,
    MUSTER_REFUSED_NEEDS_TYPE, /* a finished unit of some type is required */
    MUSTER_REFUSED_NEEDS_STATUS,
    MUSTER_REFUSED_RESEARCHED, /* or it is in a queue */
    MUSTER_REFUSED_NEEDS_BUILDER,
    MUSTER_REFUSED_MALFORMED = 48,
    MUSTER_REFUSED_TOO_FAST,
    MUSTER_REFUSED_TOO_LARGE,
    MUSTER_REFUSED_NOT_STARTED,
    MUSTER_REFUSED_NO_SUCH_NAME,
    MUSTER_REFUSED_NO_LISTENER
};

/* Returns a tag, which a refusal will carry, or zero if not joined or the order is too large. */
MUSTER_API uint32_t muster_order(MusterClient *client, const MusterOrder *order);

/*
 * Holds a direction, up to length 1, and the attack button for a hero, until the next call. The
 * hero is then shown where it will be, without waiting for the server.
 */
MUSTER_API void muster_steer(MusterClient *client, uint32_t id, float x, float y, int32_t attack);

/*
 * For bots: steers a hero for exactly one tick. Returns the input's sequence number, or zero if it
 * was not sent because the client is not joined or does not know the unit.
 */
MUSTER_API uint32_t muster_input(MusterClient *client, uint32_t id, float x, float y,
                                 int32_t attack);

typedef struct MusterHero {
    uint32_t size;
    uint32_t unit;
    uint32_t sequence; /* of the last input that the server used */
    float x, y;        /* exact, after that input */
    uint32_t is_mobile;
} MusterHero;

/* The server's latest word on the steered hero. No until there is one. */
MUSTER_API int32_t muster_hero(const MusterClient *client, MusterHero *hero);

/*
 * Sends a message of the game's own. A player's goes to the directors. A director's goes to a seat,
 * to a whole team if `seat` is zero, or to everyone if `team` is MUSTER_NO_TEAM. Returns a tag.
 */
MUSTER_API uint32_t muster_send(MusterClient *client, uint32_t team, uint32_t seat, int32_t topic,
                                const void *data, uint32_t data_size);

/* Inspecting, on a server with debugging on */

typedef struct MusterQueuedOrder {
    uint32_t kind; /* MusterOrderKind */
    uint32_t target;
    float x, y;
} MusterQueuedOrder; /* this one will not grow */

typedef struct MusterInspection {
    uint32_t size;
    uint32_t unit;
    uint32_t tick;
    uint32_t target;
    const char *name; /* the scenario's for it, or "" */
    const char *state;
    const char *transition; /* what took it there, as a sentence */
    const MusterQueuedOrder *orders;
    const float *route; /* x, y, x, y... */
    uint32_t order_count, route_count;
    uint32_t since; /* the tick of the transition */
    float sight, lose_sight;
    float range, reach;   /* zero without a weapon */
    float leash;          /* zero unless its stance is defensive */
    float post_x, post_y; /* what the leash is tied to */
    const char *causes;   /* what rules last did to it, a line each, oldest first */
} MusterInspection;

/* Asks for reports on a unit several times a second; zero stops them. */
MUSTER_API void muster_inspect(MusterClient *client, uint32_t id);

/* The latest report. No until one has come, and once the unit is gone or out of sight. */
MUSTER_API int32_t muster_inspection(const MusterClient *client, MusterInspection *inspection);

#ifdef __cplusplus
}
#endif

#endif
