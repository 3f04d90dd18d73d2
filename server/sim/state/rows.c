#include "state/rows.h"

#include "world.h"

#include <string.h>

/* Every ARRAY(Row) looks like this. It is copied rather than cast, as the types differ. */
typedef ARRAY(uint8_t) AnyList;

const StateTable *state_table(size_t index)
{
    for (size_t i = 0; i < sim_module_count; i++) {
        if (index < sim_modules[i]->table_count) {
            return &sim_modules[i]->tables[index];
        }
        index -= sim_modules[i]->table_count;
    }
    return NULL;
}

StateRows state_rows(const SimWorld *world, const StateTable *table)
{
    uint8_t *member = (uint8_t *)world + table->offset;
    if (table->shape == STATE_PER_UNIT) {
        uint8_t *rows;
        memcpy(&rows, member, sizeof rows);
        return (StateRows){rows + table->row_size, world->roster.end - 1};
    }
    if (table->shape == STATE_LIST) {
        AnyList list;
        memcpy(&list, member, sizeof list);
        return (StateRows){list.items, list.count};
    }
    return (StateRows){member, 1};
}

size_t state_value_size(StateMeaning meaning)
{
    static const size_t sizes[STATE_SPARE + 1] = {
        [STATE_FLOAT] = sizeof(float),    [STATE_POSITION] = sizeof(Vec2),
        [STATE_UNIT] = sizeof(UnitRef),   [STATE_TYPE] = sizeof(SimTypeId),
        [STATE_TEAM] = sizeof(SimTeamId), [STATE_TEAM_OR_NONE] = sizeof(SimTeamId),
        [STATE_NAME] = sizeof(SimNameId), [STATE_ROUTE] = sizeof(SimRouteId),
    };
    return sizes[meaning];
}

void state_size_list(SimWorld *world, const StateTable *table, uint32_t count)
{
    AnyList list = {memory_alloc(count, table->row_size), count, count};
    memcpy((uint8_t *)world + table->offset, &list, sizeof list);
}

SimWorld *state_blank_world(const SimDefs *defs, SimSlot end)
{
    SimWorld *world = world_allocate(defs);
    units_extend(world, end);
    world->roster.end = end;
    return world;
}

bool state_bring_to_life(SimWorld *world, Error *err)
{
    for (size_t i = 0; i < sim_module_count; i++) {
        if (sim_modules[i]->check && !sim_modules[i]->check(world, err)) {
            return false;
        }
    }
    world_rebuild(world);
    return true;
}
