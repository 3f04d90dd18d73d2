/* What each unit has been told to do, now and next. Its brain carries that out. */
#pragma once

#include "move/travel.h"

/*
 * An order is a command that can be queued, and its kind is the command's plus one. `point` is the
 * unit's own place in its group's goal, or a cell's centre. A patrol goes back to `origin`. A stop
 * or a stance is only ever queued, and takes effect when it is reached.
 */
#define ORDER(command) (SIM_COMMAND_##command + 1)
#define ORDER_NONE 0
typedef uint8_t OrderKind;

typedef struct UnitOrder {
    uint32_t next; /* the order after it, in Orders.queued; zero for none */
    Vec2 point;
    Vec2 origin;
    UnitRef target;
    OrderKind kind;
    uint8_t stance; /* SimStance: in a current order, the unit's; in ORDER(STANCE), the new one */
    uint8_t fresh;  /* set when it becomes current, even by a stop; the brain clears it */
    SimAbilityId ability;
} UnitOrder;

/* A player's direct control of a unit. All zero when it is let go. */
typedef struct Stick {
    Vec2 direction;
    uint8_t held;
    uint8_t button;
    uint8_t tapped; /* the button was down at some time since the unit's last thought */
    uint8_t spare;
} Stick;

/* The values are stored in saves: append only. */
typedef enum JobStage {
    JOB_NONE,
    JOB_WAITING,   /* for a depot, or for room in one */
    JOB_SEARCHING, /* for another source */
    JOB_GATHERING,
    JOB_DELIVERING,
    JOB_BUILDING,
    JOB_REPAIRING,
    JOB_STAGE_COUNT
} JobStage;

/* The part of a `gather` or a `repair` that a worker is at. The rules choose it. */
typedef struct Job {
    UnitRef target;  /* zero for the cell at its order's point */
    Vec2 place;      /* beside that */
    uint32_t worked; /* ticks */
    SimVarId var;    /* that it gathers; SIM_NO_ROW until that is known */
    uint8_t stage;   /* JobStage */
    uint8_t arrived;
} Job;

enum {
    ORDERS_A_TICK = 32768 /* units that take up a new order at once; the rest follow in the next */
};

typedef struct Orders {
    Core *core;
    const Terrain *terrain;
    const Crowd *crowd;
    Travel *travel;

    Stick *sticks;      /* by slot, once any unit has been steered */
    Job *jobs;          /* by slot, once any has been told to gather or repair */
    UnitOrder *current; /* by slot; a thinking unit reads and writes only its own */
    ARRAY(UnitOrder) queued;
    uint32_t queued_kept;     /* by the last sweep */
    uint32_t given, given_at; /* to how many units, in which tick */
} Orders;

extern const StateTable orders_tables[];
bool orders_check(const Orders *orders, Error *err);

static inline bool order_goes_to_a_place(const UnitOrder *order)
{
    return order->kind == ORDER(MOVE) || order->kind == ORDER(ATTACK_MOVE) ||
           order->kind == ORDER(PATROL);
}

static inline bool order_is_work(const UnitOrder *order)
{
    return order->kind == ORDER(GATHER) || order->kind == ORDER(REPAIR);
}

/* NULL unless it is gathering, building or repairing. */
static inline const Job *unit_job(const Orders *orders, SimSlot slot)
{
    const UnitOrder *order = &orders->current[slot];
    return order_is_work(order) && !order->fresh && orders->jobs[slot].stage ? &orders->jobs[slot]
                                                                             : NULL;
}

/* NULL unless a player steers the unit. */
static inline Stick *unit_stick(const Orders *orders, SimSlot slot)
{
    return orders->sticks && orders->sticks[slot].held ? &orders->sticks[slot] : NULL;
}

/*
 * Gives a checked command, of a kind that can be queued, to distinct living units, and
 * wakes them. A group gets a place for each member. `target` is the command's; zero for
 * none, or for a building that is only remembered.
 */
SimRefusal orders_give(Orders *orders, const SimCommand *command, const SimSlot *slots,
                       uint32_t count, SimSlot target);

/* Whether each of them can queue another. */
bool orders_have_room(Orders *orders, const SimSlot *slots, uint32_t count);

/* The current order is done or cannot be: takes the next. A patrol with none after it turns round.
 */
void order_finish(Orders *orders, SimSlot slot);

/* The current order, then the queued ones. Returns how many it wrote. */
size_t orders_list(const Orders *orders, SimSlot slot, SimOrderView *views, size_t capacity);

/*
 * Up to `count` places on a lattice of `spacing` round `centre`, the nearest by walking first,
 * where a body of `radius` fits. Returns how many there are: at least one.
 */
uint32_t formation_find_room(ClassMap map, Vec2 centre, float radius, float spacing, Vec2 *spots,
                             uint32_t count);
