/* Live tuning. It loads a save of the world, so an edit that fails half way has changed nothing. */
#include "sim/state.h"

#include "world.h"

static bool same_map(const CellMap *a, const CellMap *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->cells, b->cells, (size_t)a->width * a->height) == 0;
}

/* Cells hold terrains by number. Their speeds may change, and more may follow. */
static bool keeps_terrains(const SimDefs *old, const SimDefs *defs)
{
    bool same = old->terrain_count <= defs->terrain_count;
    for (uint32_t i = 0; same && i < old->terrain_count; i++) {
        same = strcmp(old->terrains[i], defs->terrains[i]) == 0;
    }
    return same;
}

static bool same_teams(const SimDefs *a, const SimDefs *b)
{
    bool same = a->team_count == b->team_count && a->neutrals == b->neutrals;
    for (uint32_t i = 0; same && i < a->team_count; i++) {
        same = strcmp(a->teams[i].name, b->teams[i].name) == 0 &&
               a->teams[i].seats == b->teams[i].seats && a->teams[i].friends == b->teams[i].friends;
    }
    return same;
}

/* What players' seats and clients' copies rest on. */
static bool check_unchanged(const SimDefs *old, const SimDefs *defs, Error *err)
{
    const char *changed = !keeps_terrains(old, defs)          ? "the terrains' names or order"
                          : !same_map(&old->map, &defs->map)  ? "the map"
                          : !same_teams(old, defs)            ? "the teams, their seats or allies"
                          : old->tick_rate != defs->tick_rate ? "the tick rate"
                          : old->fog != defs->fog             ? "the fog"
                                                              : NULL;
    return !changed || FAIL(err, "%s cannot change while a match runs", changed);
}

SimWorld *sim_world_redefine(const SimWorld *world, const SimDefs *defs, Error *err)
{
    if (!check_unchanged(world->defs, defs, err)) {
        return NULL;
    }
    ByteWriter state = {0};
    sim_world_save(world, &state);
    SimWorld *next = world_load(defs, reader_over(state.data, state.size), world, err);
    writer_free(&state);
    if (next) {
        vars_carry_over(&next->stats, &world->stats);
        team_statuses_refresh(&next->rules);
        sim_world_watch_phases(next, world->phase_ended, world->phase_context);
    }
    return next;
}
