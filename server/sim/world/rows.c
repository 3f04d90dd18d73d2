#include "rows.h"

/* Every ARRAY(Row) looks like this. It is copied rather than cast, as the types differ. */
typedef ARRAY(uint8_t) AnyList;

static const struct {
    const StateTable *tables;
    size_t offset;
} LAYERS[] = {
    {core_tables, offsetof(SimWorld, core)},
    {stats_tables, offsetof(SimWorld, stats)},
    {crowd_tables, offsetof(SimWorld, crowd)},
    {travel_tables, offsetof(SimWorld, travel)},
    {vision_tables, offsetof(SimWorld, vision)},
    {combat_tables, offsetof(SimWorld, combat)},
    {orders_tables, offsetof(SimWorld, orders)},
    {brains_tables, offsetof(SimWorld, brains)},
    {rules_tables, offsetof(SimWorld, rules)},
    {commanders_tables, offsetof(SimWorld, commanders)},
};

const StateTable *state_table(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        for (const StateTable *table = LAYERS[i].tables; table->name; table++) {
            if (index-- == 0) {
                return table;
            }
        }
    }
    return NULL;
}

static uint8_t *member_of(const SimWorld *world, const StateTable *wanted)
{
    for (size_t i = 0;; i++) {
        for (const StateTable *table = LAYERS[i].tables; table->name; table++) {
            if (table == wanted) {
                return (uint8_t *)world + LAYERS[i].offset + table->offset;
            }
        }
    }
}

StateRows state_rows(const SimWorld *world, const StateTable *table)
{
    uint8_t *member = member_of(world, table);
    if (state_is_per_unit(table)) {
        uint8_t *rows;
        memcpy(&rows, member, sizeof rows);
        return rows ? (StateRows){rows + table->row_size, world->core.slot_end - 1}
                    : (StateRows){0};
    }
    if (table->shape == STATE_LIST) {
        AnyList list;
        memcpy(&list, member, sizeof list);
        return (StateRows){list.items, list.count};
    }
    return (StateRows){member, 1};
}

void state_make_rows(SimWorld *world, const StateTable *table, uint32_t count)
{
    if (table->shape == STATE_LIST) {
        AnyList list = {memory_alloc(count, table->row_size), count, count};
        memcpy(member_of(world, table), &list, sizeof list);
    } else if (state_is_per_unit(table) && count > 0) {
        units_open_table(&world->core, (UnitTable){member_of(world, table), table->row_size});
    }
}

size_t state_value_size(StateMeaning meaning)
{
    static const size_t sizes[STATE_SPARE + 1] = {
        [STATE_FLOAT] = sizeof(float),         [STATE_POSITION] = sizeof(Vec2),
        [STATE_UNIT] = sizeof(UnitRef),        [STATE_TYPE] = sizeof(SimTypeId),
        [STATE_TEAM] = sizeof(SimTeamId),      [STATE_TEAM_OR_NONE] = sizeof(SimTeamId),
        [STATE_NAME] = sizeof(SimNameId),      [STATE_ROUTE] = sizeof(SimRouteId),
        [STATE_PAST_TYPE] = sizeof(SimTypeId), [STATE_VAR] = sizeof(SimVarId),
        [STATE_STATUS] = sizeof(SimStatusId),  [STATE_ABILITY] = sizeof(SimAbilityId),
        [STATE_RULE] = sizeof(SimRuleId),
    };
    return sizes[meaning];
}
