/* Live tuning. It works on a copy, so an edit that fails half way has changed nothing. */
#include "sim/state.h"

#include "name_table.h"
#include "rows.h"
#include "world.h"

static bool same_map(const CellMap *a, const CellMap *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->cells, b->cells, (size_t)a->width * a->height) == 0;
}

static bool same_teams(const SimDefs *a, const SimDefs *b)
{
    bool same = a->team_count == b->team_count;
    for (uint32_t i = 0; same && i < a->team_count; i++) {
        same = strcmp(a->teams[i].name, b->teams[i].name) == 0 &&
               a->teams[i].seats == b->teams[i].seats && a->teams[i].friends == b->teams[i].friends;
    }
    return same;
}

/* What players' seats and clients' copies rest on. */
static bool check_unchanged(const SimDefs *old, const SimDefs *defs, Error *err)
{
    const char *changed = !same_map(&old->map, &defs->map)    ? "the map"
                          : !same_teams(old, defs)            ? "the teams, their seats or allies"
                          : old->tick_rate != defs->tick_rate ? "the tick rate"
                          : old->fog != defs->fog             ? "the fog"
                                                              : NULL;
    return !changed || FAIL(err, "%s cannot change while a match runs", changed);
}

static SimWorld *copy_state(const SimWorld *old, const SimDefs *defs)
{
    SimWorld *world = world_allocate(defs, old->core.slot_end);
    world->core.tick = old->core.tick;
    world->core.id_secret = old->core.id_secret;
    sim_world_watch_phases(world, old->phase_ended, old->phase_context);
    memcpy(world->terrain.grid.map.cells, old->terrain.grid.map.cells,
           (size_t)defs->map.width * defs->map.height);

    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        StateRows rows = state_rows(old, table);
        if (rows.count == 0) {
            continue;
        }
        state_make_rows(world, table, rows.count);
        memcpy(state_rows(world, table).bytes, rows.bytes, rows.count * table->row_size);
    }
    return world;
}

static bool carry_over(SimWorld *world, const SimWorld *old, Error *err)
{
    ByteWriter name_table = {0};
    name_table_write(old->defs, &name_table);
    bool ok = name_table_translate(reader_over(name_table.data, name_table.size), world, err);
    writer_free(&name_table);
    return ok && world_carry_over(world, old, err);
}

SimWorld *sim_world_redefine(const SimWorld *world, const SimDefs *defs, Error *err)
{
    if (!check_unchanged(world->defs, defs, err)) {
        return NULL;
    }
    SimWorld *next = copy_state(world, defs);
    if (!carry_over(next, world, err) || !world_check_and_rebuild(next, err)) {
        sim_world_destroy(next);
        return NULL;
    }
    return next;
}
