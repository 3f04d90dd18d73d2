#include "control/orders.h"

#include "common/integer.h"

#include <stdlib.h>

enum {
    MAX_ROW_STEPS = 60, /* of half a cell, for one move of the mouse */
    MOST_TO_AIM = 12
};

static const struct {
    const char *name;
    Colour colour;
} KINDS[] = {
    [MUSTER_MOVE] = {"Move", GOOD},        [MUSTER_ATTACK_MOVE] = {"Attack-move", BAD},
    [MUSTER_PATROL] = {"Patrol", CALM},    [MUSTER_ATTACK] = {"Attack", BAD},
    [MUSTER_ATTACK_CELL] = {"Break", BAD}, [MUSTER_FOLLOW] = {"Follow", CALM},
    [MUSTER_HOLD] = {"Hold", PALE},        [MUSTER_STOP] = {"Stop", PALE},
    [MUSTER_STANCE] = {"Stance", PALE},    [MUSTER_STEER] = {"Steer", PALE},
    [MUSTER_BUILD] = {"Build", GOOD},      [MUSTER_SELL] = {"Sell", GOLD},
    [MUSTER_TRAIN] = {"Train", GOLD},      [MUSTER_RALLY] = {"Rally", GOLD},
    [MUSTER_CANCEL] = {"Cancel", GOLD},    [MUSTER_CAST] = {"Cast", CALM},
    [MUSTER_GATHER] = {"Gather", GOLD},    [MUSTER_REPAIR] = {"Repair", GOOD},
};

Colour order_colour(uint32_t kind)
{
    return kind < COUNT_OF(KINDS) && KINDS[kind].name ? KINDS[kind].colour : PALE;
}

const char *order_name(uint32_t kind)
{
    return kind < COUNT_OF(KINDS) && KINDS[kind].name ? KINDS[kind].name : "Other";
}

void orders_aim(OrderControl *orders, enum MusterOrderKind kind, uint32_t subject)
{
    orders->aiming = true;
    orders->aimed = kind;
    orders->subject = subject;
}

void orders_send(const Game *game, const UnitSelection *selection, MusterOrder order)
{
    const UnitList *list = &selection->units;
    order.size = sizeof order;
    for (uint32_t sent = 0; sent < list->count; sent += order.unit_count) {
        order.units = &list->items[sent];
        order.unit_count = u32_min(list->count - sent, MUSTER_MAX_ORDER_UNITS);
        muster_order(game->client, &order);
    }
}

/* An attack-move onto something that can be attacked is an attack on it. */
static enum MusterOrderKind attack_at(const Game *game, Vec2 point, const MusterUnit *unit,
                                      enum MusterOrderKind otherwise)
{
    if (unit && is_enemy(game, unit)) {
        return MUSTER_ATTACK;
    }
    return game_cell_at(game, point) == MUSTER_OBSTACLE ? MUSTER_ATTACK_CELL : otherwise;
}

/* What the first selected worker that has anything to do there would do. */
static enum MusterOrderKind work_at(const Game *game, const UnitSelection *selection, Vec2 point,
                                    const MusterUnit *unit)
{
    uint32_t kind = MUSTER_MOVE;
    bool has_workers = selection->gatherers + selection->builders > 0;
    for (uint32_t i = 0; has_workers && kind == MUSTER_MOVE && i < selection->units.count; i++) {
        /* A tree is often half hidden by those who are cutting it. */
        kind = muster_work_order(game->client, selection->units.items[i], 0, point.x, point.y);
        if (unit && kind == MUSTER_MOVE) {
            kind = muster_work_order(game->client, selection->units.items[i], unit->id, 0, 0);
        }
    }
    return (enum MusterOrderKind)kind;
}

enum MusterOrderKind orders_default(const Game *game, const UnitSelection *selection, Vec2 point,
                                    const MusterUnit *unit)
{
    if (selection->trainers + selection->sites > 0 && selection->movers == 0) {
        return MUSTER_RALLY;
    }
    enum MusterOrderKind work = work_at(game, selection, point, unit);
    if (work != MUSTER_MOVE && !(unit && is_enemy(game, unit) && selection->armed > 0)) {
        return work;
    }
    return selection->armed > 0 ? attack_at(game, point, unit, MUSTER_MOVE) : MUSTER_MOVE;
}

void orders_give(OrderControl *orders, const Game *game, const UnitSelection *selection,
                 enum MusterOrderKind kind, Vec2 point, const MusterUnit *unit, bool queue)
{
    /* An army that is sent at a crowd is not meant to chase the one soldier who was clicked. */
    if (kind == MUSTER_ATTACK_MOVE && selection->armed > 0 && selection->own <= MOST_TO_AIM) {
        kind = attack_at(game, point, unit, kind);
    }
    bool works_on_unit = (kind == MUSTER_GATHER || kind == MUSTER_REPAIR) && unit &&
                         game_cell_at(game, point) != MUSTER_OBSTACLE &&
                         work_at(game, selection, point, unit) == kind;
    bool targeted = kind == MUSTER_ATTACK || kind == MUSTER_FOLLOW || works_on_unit;
    if (selection->own == 0 || (targeted && !unit)) {
        return;
    }
    point = targeted ? place_of(unit) : rect_nearest(rect_grow(game_bounds(game), -0.5f), point);
    MusterOrder order = {.kind = kind,
                         .queue = queue && kind != MUSTER_RALLY,
                         .x = point.x,
                         .y = point.y,
                         .target = targeted ? unit->id : 0};
    orders_send(game, selection, order);
    orders->waypoint_count = order.queue ? u32_min(orders->waypoint_count, MAX_WAYPOINTS - 1) : 0;
    orders->waypoints[orders->waypoint_count++] = (OrderMarker){point, order_colour(kind)};
    orders->given = game->now;
}

void orders_cast(OrderControl *orders, const Game *game, const UnitSelection *selection, Vec2 point,
                 const MusterUnit *unit, bool queue)
{
    uint32_t flags = game_ability(game, orders->subject).flags;
    point = rect_nearest(rect_grow(game_bounds(game), -0.5f), point);
    MusterOrder order = {.size = sizeof order,
                         .kind = MUSTER_CAST,
                         .index = orders->subject,
                         .queue = queue,
                         .x = point.x,
                         .y = point.y};
    if (orders->caster) {
        /* The server takes the best unit near the point, so that a hero need not hit it exactly. */
        order.units = &orders->caster;
        order.unit_count = 1;
        muster_order(game->client, &order);
    } else {
        order.target = unit && flags & MUSTER_ABILITY_AT_UNIT ? unit->id : 0;
        orders_send(game, selection, order);
    }
    if (flags & (MUSTER_ABILITY_AT_POINT | MUSTER_ABILITY_AT_UNIT)) {
        orders->waypoints[0] = (OrderMarker){point, order_colour(MUSTER_CAST)};
        orders->waypoint_count = 1;
        orders->given = game->now;
    }
}

void orders_build(OrderControl *orders, const Game *game, const UnitSelection *selection,
                  Vec2 point, bool queue)
{
    MusterOrder order = {.size = sizeof order,
                         .kind = MUSTER_BUILD,
                         .type = orders->subject,
                         .x = point.x,
                         .y = point.y};
    if (selection->builders > 0) {
        order.units = selection->units.items;
        order.unit_count = u32_min(selection->units.count, MUSTER_MAX_ORDER_UNITS);
        order.queue = queue;
    }
    muster_order(game->client, &order);
    orders->last_site.size = sizeof orders->last_site;
    muster_can_build(game->client, orders->subject, point.x, point.y, &orders->last_site);
    orders->row_end = point;
}

void orders_extend_row(OrderControl *orders, const Game *game, const UnitSelection *selection,
                       Vec2 point)
{
    Vec2 from = orders->row_end;
    int steps = (int)float_min(2 * vec2_distance(from, point) + 1, MAX_ROW_STEPS);
    for (int i = 1; i <= steps; i++) {
        Vec2 at = point_between(from, point, (float)i / steps);
        MusterSite site = {.size = sizeof site};
        if (muster_can_build(game->client, orders->subject, at.x, at.y, &site) &&
            int_max(abs(site.x - orders->last_site.x), abs(site.y - orders->last_site.y)) >=
                (int)site.side) {
            orders_build(orders, game, selection, at, true);
        }
    }
    orders->row_end = point;
}
