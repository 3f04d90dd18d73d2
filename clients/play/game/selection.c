#include "game/selection.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void sort_without_repeats(UnitList *list)
{
    if (list->count == 0) {
        return;
    }
    qsort(list->items, list->count, sizeof *list->items, compare_ids);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++) {
        if (list->items[i] != list->items[kept - 1]) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static void append(UnitList *list, const UnitList *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        ARRAY_PUSH(list, more->items[i]);
    }
}

static uint32_t *find(const UnitList *list, uint32_t id)
{
    return list->count ? bsearch(&id, list->items, list->count, sizeof id, compare_ids) : NULL;
}

bool selection_has(const UnitSelection *selection, uint32_t id)
{
    return find(&selection->units, id) != NULL;
}

static void count_own(UnitSelection *selection, const Game *game, const MusterUnit *unit)
{
    const MusterType *type = type_of(game, unit);
    bool is_armed = type->flags & MUSTER_TYPE_ARMED;
    selection->own++;
    if (unit->flags & MUSTER_UNIT_SITE) {
        selection->sites++;
        return;
    }
    MusterEconomy economy = game_economy(game, unit->type);
    selection->gatherers += economy.gather_count > 0;
    selection->builders += economy.build_count > 0;
    selection->movers += !type->footprint;
    selection->armed += is_armed;
    selection->trainers += type->train_count > 0;
    selection->stances |= is_armed ? 1u << (unit->stance & 31) : 0;
    if (type->footprint && type->refund >= 0) {
        selection->sellable++;
        price_add(&selection->refund, type->refunds, type->refund_count);
    }
}

void selection_update(UnitSelection *selection, const Game *game)
{
    UnitList *list = &selection->units;
    selection->own = selection->movers = selection->armed = selection->trainers = 0;
    selection->gatherers = selection->builders = selection->sites = 0;
    selection->stances = selection->sellable = selection->refund.count = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        MusterUnit unit;
        if (game_find(game, list->items[i], &unit) && !is_dead(&unit)) {
            list->items[kept++] = unit.id;
            selection->centre = point_between(selection->centre, place_of(&unit), 1.0f / kept);
            if (is_mine(&unit)) {
                count_own(selection, game, &unit);
            }
        }
    }
    list->count = kept;
}

void selection_free(UnitSelection *selection)
{
    free(selection->units.items);
    for (int i = 0; i < GROUP_COUNT; i++) {
        free(selection->groups[i].items);
    }
}

static void begin(UnitSelection *selection, bool add)
{
    if (!add || selection->own == 0) {
        selection->units.count = 0;
    }
}

static void finish(UnitSelection *selection, const Game *game)
{
    sort_without_repeats(&selection->units);
    selection_update(selection, game);
}

void select_unit(UnitSelection *selection, const Game *game, const MusterUnit *unit, bool add)
{
    begin(selection, add && (!unit || is_mine(unit)));
    uint32_t *found = unit ? find(&selection->units, unit->id) : NULL;
    if (found) {
        *found = selection->units.items[--selection->units.count];
    } else if (unit) {
        ARRAY_PUSH(&selection->units, unit->id);
    }
    finish(selection, game);
}

void select_area(UnitSelection *selection, const Game *game, Rect area, bool add)
{
    begin(selection, add);
    uint32_t before = selection->units.count;
    for (int buildings = 0; buildings <= 1 && selection->units.count == before; buildings++) {
        for (uint32_t i = 0; i < game->units.count; i++) {
            const MusterUnit *unit = &game->units.items[i];
            const MusterType *type = type_of(game, unit);
            if (is_mine(unit) && (type->footprint > 0) == buildings &&
                rect_contains(rect_grow(area, extent_of(type)), place_of(unit))) {
                ARRAY_PUSH(&selection->units, unit->id);
            }
        }
    }
    finish(selection, game);
}

void select_type(UnitSelection *selection, const Game *game, Rect area, uint32_t type, bool add)
{
    begin(selection, add);
    for (uint32_t i = 0; i < game->units.count; i++) {
        const MusterUnit *unit = &game->units.items[i];
        if (is_mine(unit) && unit->type == type && rect_contains(area, place_of(unit))) {
            ARRAY_PUSH(&selection->units, unit->id);
        }
    }
    finish(selection, game);
}

void select_army(UnitSelection *selection, const Game *game)
{
    begin(selection, false);
    for (uint32_t i = 0; i < game->units.count; i++) {
        const MusterUnit *unit = &game->units.items[i];
        if (is_mine(unit) && !type_of(game, unit)->footprint && !is_worker(game, unit->type)) {
            ARRAY_PUSH(&selection->units, unit->id);
        }
    }
    finish(selection, game);
}

void select_idle_workers(UnitSelection *selection, const Game *game, bool all)
{
    UnitList idle = {0};
    for (uint32_t i = 0; i < game->units.count; i++) {
        if (is_idle_worker(game, &game->units.items[i])) {
            ARRAY_PUSH(&idle, game->units.items[i].id);
        }
    }
    if (idle.count > 0) {
        sort_without_repeats(&idle);
        const uint32_t *last =
            selection->units.count == 1 ? find(&idle, selection->units.items[0]) : NULL;
        uint32_t next = last ? (uint32_t)(last - idle.items + 1) % idle.count : 0;
        begin(selection, false);
        append(&selection->units,
               all ? &idle : &(UnitList){.items = &idle.items[next], .count = 1});
        finish(selection, game);
    }
    free(idle.items);
}

void select_group(UnitSelection *selection, const Game *game, int group, bool add)
{
    begin(selection, add);
    append(&selection->units, &selection->groups[group]);
    finish(selection, game);
}

void selection_store_group(UnitSelection *selection, int group, bool add)
{
    UnitList *list = &selection->groups[group];
    list->count = add ? list->count : 0;
    if (selection->own > 0) {
        append(list, &selection->units);
    }
    sort_without_repeats(list);
}
