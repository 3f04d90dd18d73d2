/* Slots, and the tables that have a row for each. */
#include "core/intents.h"

enum {
    GENERATION = 1 << SIM_SLOT_BITS
};

/* Copied, because the owner's pointer has the row's own type. */
static char *rows_of(UnitTable table)
{
    char *rows;
    memcpy(&rows, table.pointer, sizeof rows);
    return rows;
}

static void resize_table(const Core *core, UnitTable table)
{
    char *rows = memory_resize(rows_of(table), core->capacity, table.row_size);
    memcpy(table.pointer, &rows, sizeof rows);
}

static void clear_rows(Core *core, SimSlot from, SimSlot to)
{
    for (uint32_t i = 0; i < core->unit_tables.count; i++) {
        UnitTable table = core->unit_tables.items[i];
        memset(rows_of(table) + from * table.row_size, 0, (to - from) * table.row_size);
    }
}

void units_open_table(Core *core, UnitTable table)
{
    if (!rows_of(table)) {
        ARRAY_PUSH(&core->unit_tables, table);
        resize_table(core, table);
        memset(rows_of(table), 0, core->slot_end * table.row_size);
    }
}

void units_reserve(Core *core, SimSlot end)
{
    if (end > core->capacity) {
        core->capacity = u32_max(end, core->capacity * 2 + 64);
        for (uint32_t i = 0; i < core->unit_tables.count; i++) {
            resize_table(core, core->unit_tables.items[i]);
        }
    }
}

void units_extend(Core *core, SimSlot end)
{
    units_reserve(core, end);
    if (end > core->slot_end) {
        clear_rows(core, core->slot_end, end);
        core->slot_end = end;
    }
}

UnitRef units_take_slot(Core *core)
{
    if (core->free_slots.count > 0) {
        SimSlot slot = core->free_slots.items[--core->free_slots.count];
        return core->units[slot].ref + GENERATION;
    }
    if (core->slot_end > SIM_MAX_UNITS) {
        return 0;
    }
    units_extend(core, core->slot_end + 1);
    return core->slot_end - 1;
}

/* A slot whose generations have run out is left empty for good, so that no id comes twice. */
static bool has_another_generation(UnitRef ref)
{
    return ref <= INT32_MAX - GENERATION;
}

void units_free_slot(Core *core, SimSlot slot)
{
    UnitRef ref = core->units[slot].ref;
    clear_rows(core, slot, slot + 1);
    core->units[slot].ref = ref;
    core->wake[slot] = UINT32_MAX;
    if (has_another_generation(ref)) {
        ARRAY_PUSH(&core->free_slots, slot);
    }
}

static bool check_free_slots(const Core *core, Error *err)
{
    bool *listed = memory_alloc(core->slot_end, sizeof *listed);
    bool sound = true;
    for (uint32_t i = 0; sound && i < core->free_slots.count; i++) {
        SimSlot slot = core->free_slots.items[i];
        sound = slot > 0 && slot < core->slot_end && !listed[slot] &&
                core->units[slot].life == LIFE_NONE &&
                has_another_generation(core->units[slot].ref);
        if (sound) {
            listed[slot] = true;
        }
    }
    free(listed);
    return sound || FAIL(err, "the list of free slots names one that is not free");
}

bool core_check(const Core *core, Error *err)
{
    for (SimSlot slot = 0; slot < core->slot_end; slot++) {
        const Unit *unit = &core->units[slot];
        if (ref_slot(unit->ref) != slot || unit->ref > INT32_MAX ||
            unit->life > (slot ? LIFE_DEAD : LIFE_NONE)) {
            return FAIL(err, "slot %u holds no valid unit", slot);
        }
    }
    return check_free_slots(core, err) &&
           (core->teams.count == core->defs->team_count ||
            FAIL(err, "the teams or the result do not match the scenario"));
}

void core_rebuild(Core *core)
{
    UNITS_OPEN_TABLE(core, &core->thoughts);
    memset(core->alive, 0, sizeof core->alive);
    EACH_LIVING_UNIT (slot, core) {
        core->alive[core->units[slot].team]++;
    }
}

void core_release(Core *core)
{
    for (uint32_t i = 0; i < core->unit_tables.count; i++) {
        free(rows_of(core->unit_tables.items[i]));
    }
    intents_release(core);
    free(core->unit_tables.items);
    free(core->events.items);
}

static const StateField unit_fields[] = {
    STATE_FIELD("ref", Unit, ref, STATE_UNIT),
    STATE_FIELD("hp", Unit, hp, STATE_NUMBER),
    STATE_FIELD("name", Unit, name, STATE_NAME),
    STATE_FIELD("type", Unit, type, STATE_TYPE),
    STATE_FIELD("route", Unit, route, STATE_ROUTE),
    STATE_FIELD("team", Unit, team, STATE_TEAM),
    STATE_FIELD("against", Unit, against, STATE_TEAM_OR_NONE),
    STATE_FIELD("owner", Unit, owner, STATE_NUMBER),
    STATE_FIELD("life", Unit, life, STATE_NUMBER),
};
static const StateField wake_fields[] = {{"tick", 0, sizeof(uint32_t), STATE_NUMBER}};
static const StateField free_slot_fields[] = {{"slot", 0, sizeof(SimSlot), STATE_NUMBER}};

static const StateField TEAM_FIELDS[] = {
    STATE_FIELD("damage_dealt", TeamState, damage_dealt, STATE_NUMBER),
    STATE_FIELD("seats_taken", TeamState, seats_taken, STATE_NUMBER),
    STATE_FIELD("lives", TeamState, lives, STATE_NUMBER),
    STATE_FIELD("gold", TeamState, gold, STATE_NUMBER),
    STATE_FIELD("losses", TeamState, losses, STATE_NUMBER),
    STATE_FIELD("spare", TeamState, spare, STATE_SPARE),
};

const StateTable core_tables[] = {
    {STATE_TABLE("units", STATE_PER_UNIT, Core, units, Unit, unit_fields)},
    {STATE_TABLE("wake", STATE_PER_UNIT, Core, wake, uint32_t, wake_fields), .is_cache = true},
    {STATE_TABLE("free_slots", STATE_LIST, Core, free_slots, SimSlot, free_slot_fields)},
    {STATE_TABLE("teams", STATE_LIST, Core, teams, TeamState, TEAM_FIELDS)},
    {0},
};
