/* Bodies: where they are, who is near, and how they move without running into each other. */
#pragma once

#include "map/terrain.h"
#include "stats/stats.h"

/* Bodies keep a little apart, so two with no more than this between them count as touching. */
#define CROWD_TOUCHING_GAP 0.17f

typedef enum BodyMode {
    BODY_IDLE,      /* stands, and steps aside for friends */
    BODY_PARKED,    /* likewise, but remembers its place in `aim` */
    BODY_RETURNING, /* was parked and pushed well aside, and is on its way back */
    BODY_WAITING,   /* stands in a queue for a fight, and gives way grudgingly */
    BODY_FIRM,      /* stands, and is not shoved by any that could give way instead */
    BODY_ANCHORED,  /* holds its position against firm ones too */
    BODY_BUILT,     /* stands on closed cells, which do its blocking */
    BODY_WALKING,   /* heads for `aim`, steering round others */
    BODY_SQUEEZING, /* likewise, but is stuck, and passes through those who do not go its way */
    BODY_STEERED,   /* moves by `aim` each tick, stopped only by what it bumps into */
    BODY_GLIDING,   /* is at `aim` after this tick, whatever is in the way */
    BODY_CLOSING,   /* walks, but is near its goal, and so does not press on those before it */
    BODY_MODE_COUNT
} BodyMode;

/* While thinking, a unit may read everything in another's but `aim` and `mode`. */
typedef struct Body {
    Vec2 position;
    Vec2 velocity; /* the latest tick's step */
    Vec2 aim;
    float radius;
    SimTypeId type;  /* the unit's, repeated so that moving it reads one cache line */
    uint8_t mode;    /* BodyMode */
    uint8_t posture; /* the mode in which it last moved or stood */
} Body;

static inline bool body_mode_stands(uint8_t mode)
{
    return mode < BODY_WALKING;
}

static inline bool body_mode_walks(uint8_t mode)
{
    return mode == BODY_WALKING || mode == BODY_SQUEEZING || mode == BODY_CLOSING;
}

static inline bool body_mode_gives_way(uint8_t mode)
{
    return mode < BODY_FIRM;
}

/* How a walker answered its last look at those round it, in 32767ths of a full step. */
typedef struct WalkerCourse {
    int16_t slowing;
    int16_t left;
} WalkerCourse;

typedef struct Crowd {
    const SimDefs *defs;
    Core *core;
    const Terrain *terrain;
    const Stats *stats;

    Body *bodies;           /* by slot */
    WalkerCourse *steering; /* by slot */
    struct CrowdIndex *index;
    uint8_t *passing; /* by slot, where there is gathering: it is a ghost for now */
    bool has_layers;  /* some type flies, or something can be a ghost */
} Crowd;

/* Where the body can go. */
static inline const Grid *body_grid(const Crowd *crowd, const Body *body)
{
    return terrain_grid(crowd->terrain, body->type);
}

static inline const Nav *body_nav(const Crowd *crowd, const Body *body)
{
    return terrain_nav(crowd->terrain, body->type);
}

static inline bool body_flies(const Crowd *crowd, const Body *body)
{
    return crowd->defs->types[body->type].moves == CLASS_AIR;
}

/* The factor that the ground under it puts on its speed. */
static inline float body_terrain_speed(const Crowd *crowd, const Body *body)
{
    return crowd->terrain->has_speeds ? grid_speed_at(body_grid(crowd, body), body->position) : 1;
}

/* Two bodies collide if their layers share a bit. Every class but air is on the surface. */
enum {
    LAYER_OF_GHOSTS = 0,
    LAYER_OF_SURFACE = 1,
    LAYER_OF_AIR = 2
};

static inline uint32_t body_layer(const Crowd *crowd, SimSlot slot)
{
    if (unit_has_tag(crowd->stats, slot, SIM_TAG_GHOST) ||
        (crowd->passing && crowd->passing[slot])) {
        return LAYER_OF_GHOSTS;
    }
    return body_flies(crowd, &crowd->bodies[slot]) ? LAYER_OF_AIR : LAYER_OF_SURFACE;
}

static inline bool bodies_collide(const Crowd *crowd, SimSlot a, SimSlot b)
{
    return !crowd->has_layers || body_layer(crowd, a) & body_layer(crowd, b);
}

extern const StateTable crowd_tables[];
bool crowd_carry_over(Crowd *crowd, const Crowd *old, Error *err);
bool crowd_check(const Crowd *crowd, Error *err);
void crowd_rebuild(Crowd *crowd);
void crowd_release(Crowd *crowd);

/* An event about a unit in this tick, for the caller to finish and raise. */
SimEvent unit_event(const Crowd *crowd, SimEventKind kind, SimSlot slot);

/* Serial phases tell the crowd when a body appears, dies, goes or is put somewhere else. */
void crowd_add(Crowd *crowd, SimSlot slot);
void crowd_note_death(Crowd *crowd, SimSlot slot);
void crowd_remove(Crowd *crowd, SimSlot slot);
void crowd_teleport(Crowd *crowd, SimSlot slot, Vec2 to);

/* Its statuses have changed, and with them maybe its speed or its tags. */
void crowd_note_stats(Crowd *crowd, SimSlot slot);
/* Lets it through other bodies, or stops that. It does nothing where nothing yields. */
void crowd_set_passing(Crowd *crowd, SimSlot slot, bool passing);

/* Where bodies have moved, come, gone or changed, to the last sort. They may overstate it. */
bool crowd_changed_in(const Crowd *crowd, Vec2 corner, Vec2 size);
/* Sets the bit of each slot whose body is within reach of a change. */
void crowd_mark_near_changes(const Crowd *crowd, float reach, uint64_t *slots);
void crowd_forget_changes(Crowd *crowd);

/* A thinking unit may call this for itself. */
void crowd_set_mode(Crowd *crowd, SimSlot slot, BodyMode mode);

/* Tells the bodies near a cell that it has changed, and calls `check` for each, dead or alive. */
void crowd_disturb(Crowd *crowd, Vec2 cell, void (*check)(Crowd *, SimSlot));

/* Brings the searches below up to date. Cheap when nothing has changed. Serial phases only. */
void crowd_sort(Crowd *crowd);

/* Touches the memory that a move fills, so that the first need not wait for it. */
void crowd_prepare(Crowd *crowd);

/* Moves every body by one tick. */
void crowd_move(Crowd *crowd);

/* Living units of some teams whose centres are within `radius` of a point on the map. */
typedef struct CrowdSearch {
    Vec2 centre;
    float radius;
    SimTeamMask teams;
} CrowdSearch;

/*
 * Told of each unit found. Returns the squared radius within which it wants more: `limit` to go on,
 * `distance_squared` to close in on the nearest (ties are still reported), or -1 to stop.
 */
typedef float CrowdVisitor(void *context, SimSlot slot, float distance_squared, float limit);

/*
 * Visits roughly from the centre outward, and costs next to nothing where those teams have nobody.
 * It sees the world as of the last crowd_sort, so serial callers check that a unit still lives.
 */
void crowd_search(const Crowd *crowd, CrowdSearch what, CrowdVisitor *visit, void *context);

/* How many bodies a search at a point reads in its row, however narrow it is. */
uint32_t crowd_search_load(const Crowd *crowd, Vec2 point);

/* A circle in which to count the living units that stand, and that `except` would collide with. */
typedef struct CrowdCircle {
    Vec2 centre;
    float radius;
    SimSlot except;
} CrowdCircle;

/* The sum of the squared radii of those whose centres are in it, up to twice what could fit. */
float crowd_standing_area(const Crowd *crowd, CrowdCircle what);

/* Whether any of them overlaps it. */
bool crowd_is_covered(const Crowd *crowd, CrowdCircle what);

/* The largest radius of any body so far, for widening a search to whatever touches a circle. */
float crowd_largest_radius(const Crowd *crowd);
