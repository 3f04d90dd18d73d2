/* Turning the player's clicks into orders for the selected units. */
#pragma once

#include "game/selection.h"

enum {
    MAX_WAYPOINTS = 64
};

typedef struct OrderMarker {
    Vec2 at;
    Colour colour;
} OrderMarker;

typedef struct OrderControl {
    bool aiming; /* the next click says where `aimed` goes */
    enum MusterOrderKind aimed;
    uint32_t subject; /* the type for MUSTER_BUILD, or the ability for MUSTER_CAST */
    uint32_t caster;  /* the hero, or zero for the selection */
    MusterSite last_site;
    Vec2 row_end;                         /* how far a drag has built */
    OrderMarker waypoints[MAX_WAYPOINTS]; /* of the last order and those queued behind it */
    uint32_t waypoint_count;
    double given; /* when the last of them was */
} OrderControl;

void orders_aim(OrderControl *orders, enum MusterOrderKind kind, uint32_t subject);

/* For the selected units; `order` need not name them. */
void orders_send(const Game *game, const UnitSelection *selection, MusterOrder order);

/* What a right click means there. `unit` is what was clicked, or NULL. */
enum MusterOrderKind orders_default(const Game *game, const UnitSelection *selection, Vec2 point,
                                    const MusterUnit *unit);
void orders_give(OrderControl *orders, const Game *game, const UnitSelection *selection,
                 enum MusterOrderKind kind, Vec2 point, const MusterUnit *unit, bool queue);

/* Casts the aimed ability. `unit` is what was clicked, or NULL. */
void orders_cast(OrderControl *orders, const Game *game, const UnitSelection *selection, Vec2 point,
                 const MusterUnit *unit, bool queue);

/* Even where the preview is red: the server then says why not. */
void orders_build(OrderControl *orders, const Game *game, const UnitSelection *selection,
                  Vec2 point, bool queue);
/* Builds wherever there is room between the last point and this one. */
void orders_extend_row(OrderControl *orders, const Game *game, const UnitSelection *selection,
                       Vec2 point);

Colour order_colour(uint32_t kind);
const char *order_name(uint32_t kind);
