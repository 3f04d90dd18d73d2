/* What each unit has been told to do, now and next. Its brain carries that out. */
#pragma once

#include "units.h"

typedef enum OrderKind {
    ORDER_NONE,
    ORDER_MOVE,        /* to point, the unit's own place in its group's goal */
    ORDER_ATTACK_MOVE, /* likewise */
    ORDER_PATROL,      /* to point, then back to origin, and so on */
    ORDER_ATTACK,      /* target */
    ORDER_ATTACK_CELL, /* point is the cell's centre */
    ORDER_FOLLOW,      /* target */
    ORDER_HOLD,
    ORDER_STOP,   /* only ever queued: it ends the queue when reached */
    ORDER_STANCE, /* only ever queued: it takes effect when reached */
    ORDER_KIND_COUNT
} OrderKind;

typedef struct Order {
    uint32_t next; /* the order after it, in Orders.queued; zero for none */
    Vec2 point;
    Vec2 origin;
    UnitRef target;
    uint8_t kind;   /* OrderKind */
    uint8_t stance; /* SimStance: in a current order, the unit's; in ORDER_STANCE, the new one */
    uint8_t fresh;  /* set when it becomes current, even by a stop; the brain clears it */
    uint8_t spare;
} Order;

typedef struct Orders {
    Order *current; /* by slot; a thinking unit reads and writes only its own */
    ARRAY(Order) queued;
    uint32_t queued_kept; /* by the last sweep */
} Orders;

/*
 * Gives a checked command, SIM_COMMAND_MOVE to SIM_COMMAND_STANCE, to distinct living units, and
 * wakes them. A group gets a place for each member. `target` is the command's, or zero.
 */
SimRefusal orders_give(SimWorld *world, const SimCommand *command, const SimSlot *slots,
                       uint32_t count, SimSlot target);

/* The current order is done or cannot be: takes the next. A patrol with none after it turns round.
 */
void order_finish(SimWorld *world, SimSlot slot);
