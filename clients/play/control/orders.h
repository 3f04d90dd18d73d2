/* Turning the player's clicks into orders for the selected units. */
#pragma once

#include "control/selection.h"

enum {
    MAX_WAYPOINTS = 64
};

typedef struct Waypoint {
    Vec2 at;
    Colour colour;
} Waypoint;

typedef struct Orders {
    bool aiming; /* the next click says where `aimed` goes */
    enum MusterOrderKind aimed;
    uint32_t building; /* its type, when that is MUSTER_BUILD */
    MusterSite last_site;
    Vec2 row_end;                      /* how far a drag has built */
    Waypoint waypoints[MAX_WAYPOINTS]; /* of the last order and those queued behind it */
    uint32_t waypoint_count;
    double given; /* when the last of them was */
} Orders;

void orders_aim(Orders *orders, enum MusterOrderKind kind, uint32_t building);

/* For the selected units; `order` need not name them. */
void orders_send(const Game *game, const Selection *selection, MusterOrder order);

/* What a right click means there. `unit` is what was clicked, or NULL. */
enum MusterOrderKind orders_default(const Game *game, const Selection *selection, Vec2 point,
                                    const MusterUnit *unit);
void orders_give(Orders *orders, const Game *game, const Selection *selection,
                 enum MusterOrderKind kind, Vec2 point, const MusterUnit *unit, bool queue);

/* Even where the preview is red: the server then says why not. */
void orders_build(Orders *orders, const Game *game, Vec2 point);
/* Builds wherever there is room between the last point and this one. */
void orders_extend_row(Orders *orders, const Game *game, Vec2 point);

Colour order_colour(uint32_t kind);
const char *order_name(uint32_t kind);
