#include "module.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

enum {
    GENERATION = 1 << SIM_SLOT_BITS
};

typedef void TableAction(char **rows, size_t row_size, SimSlot from, SimSlot to);

static void for_each_unit_table(SimWorld *world, TableAction *act, SimSlot from, SimSlot to)
{
    for (size_t m = 0; m < sim_module_count; m++) {
        for (size_t t = 0; t < sim_modules[m]->table_count; t++) {
            const StateTable *table = &sim_modules[m]->tables[t];
            if (table->shape == STATE_PER_UNIT) {
                /* Copied, because the world's member points to the row's own type. */
                char *rows, *member = (char *)world + table->offset;
                memcpy(&rows, member, sizeof rows);
                act(&rows, table->row_size, from, to);
                memcpy(member, &rows, sizeof rows);
            }
        }
    }
}

static void resize_rows(char **rows, size_t row_size, SimSlot from, SimSlot to)
{
    *rows = memory_resize(*rows, to - from, row_size);
}

static void clear_rows(char **rows, size_t row_size, SimSlot from, SimSlot to)
{
    memset(*rows + from * row_size, 0, (to - from) * row_size);
}

void units_reserve(SimWorld *world, SimSlot end)
{
    Roster *roster = &world->roster;
    if (end > roster->capacity) {
        roster->capacity = u32_max(end, roster->capacity * 2 + 64);
        for_each_unit_table(world, resize_rows, 0, roster->capacity);
    }
}

void units_extend(SimWorld *world, SimSlot end)
{
    Roster *roster = &world->roster;
    units_reserve(world, end);
    if (end > roster->end) {
        for_each_unit_table(world, clear_rows, roster->end, end);
        roster->end = end;
    }
}

/* Zero at the unit limit. */
static UnitRef take_slot(SimWorld *world)
{
    Roster *roster = &world->roster;
    if (roster->free_slots.count > 0) {
        SimSlot slot = roster->free_slots.items[--roster->free_slots.count];
        return world->units[slot].ref + GENERATION;
    }
    if (roster->end > SIM_MAX_UNITS) {
        return 0;
    }
    units_extend(world, roster->end + 1);
    return roster->end - 1;
}

SimSlot unit_spawn(SimWorld *world, const SimSpawn *spawn)
{
    const SimType *type = &world->defs->types[spawn->type];
    bool building = type->economy.footprint > 0;
    Vec2 place;
    bool fits = building ? rules_find_site(world, spawn->at, type->economy.footprint, &place)
                         : grid_nearest_fit(&world->grid, spawn->at, type->radius, &place);
    UnitRef ref = fits && brain_find_place(world, type, &place) ? take_slot(world) : 0;
    SimSlot slot = ref_slot(ref);
    if (!slot) {
        return 0;
    }
    world->units[slot] = (Unit){
        .ref = ref,
        .hp = type->hp,
        .name = spawn->name,
        .type = spawn->type,
        .route = spawn->route,
        .team = spawn->team,
        .against = spawn->against,
        .owner = spawn->owner,
        .life = LIFE_ALIVE,
    };
    world->bodies[slot].position = place;
    world->bodies[slot].mode = building ? BODY_BUILT : BODY_IDLE;
    world->roster.alive[spawn->team]++;
    if (!building) {
        terrain_prepare(world, type->radius);
    }
    crowd_add(world, slot);
    brain_start(world, slot);
    world_raise(world, world_unit_event(world, SIM_EVENT_SPAWN, slot));
    rules_note_spawn(world, slot);
    return slot;
}

void unit_mark_dead(SimWorld *world, SimSlot slot)
{
    Unit *unit = &world->units[slot];
    if (unit->life == LIFE_ALIVE) {
        unit->life = LIFE_DEAD;
        world->roster.alive[unit->team]--;
        crowd_note_death(world, slot);
    }
}

/* A slot whose generations have run out is left empty for good, so that no id comes twice. */
static bool has_another_generation(UnitRef ref)
{
    return ref <= INT32_MAX - GENERATION;
}

void unit_remove(SimWorld *world, SimSlot slot)
{
    UnitRef ref = world->units[slot].ref;
    world_raise(world, world_unit_event(world, SIM_EVENT_REMOVE, slot));
    unit_mark_dead(world, slot);
    crowd_remove(world, slot);
    for_each_unit_table(world, clear_rows, slot, slot + 1);
    world->units[slot].ref = ref;
    world->wake[slot] = UINT32_MAX;
    if (has_another_generation(ref)) {
        ARRAY_PUSH(&world->roster.free_slots, slot);
    }
}

SimSlot sim_slot_end(const SimWorld *world)
{
    return world->roster.end;
}

bool sim_unit_view(const SimWorld *world, SimSlot slot, SimUnitView *view)
{
    if (slot >= world->roster.end || world->units[slot].life == LIFE_NONE) {
        return false;
    }
    const Unit *unit = &world->units[slot];
    *view = (SimUnitView){
        .id = unit_id(world, unit->ref),
        .position = world->bodies[slot].position,
        .hp = unit->hp,
        .name = unit->name,
        .type = unit->type,
        .team = unit->team,
        .owner = unit->owner,
        .stance = world->orders.current[slot].stance,
        .dead = unit->life == LIFE_DEAD,
    };
    brain_describe(world, slot, view);
    return true;
}

static bool check_free_slots(const SimWorld *world, Error *err)
{
    const Roster *roster = &world->roster;
    bool *listed = memory_alloc(roster->end, sizeof *listed);
    bool sound = true;
    for (uint32_t i = 0; sound && i < roster->free_slots.count; i++) {
        SimSlot slot = roster->free_slots.items[i];
        sound = slot > 0 && slot < roster->end && !listed[slot] &&
                world->units[slot].life == LIFE_NONE &&
                has_another_generation(world->units[slot].ref);
        if (sound) {
            listed[slot] = true;
        }
    }
    free(listed);
    return sound || FAIL(err, "the list of free slots names one that is not free");
}

static bool check_units(const SimWorld *world, Error *err)
{
    for (SimSlot slot = 0; slot < world->roster.end; slot++) {
        const Unit *unit = &world->units[slot];
        if (ref_slot(unit->ref) != slot || unit->ref > INT32_MAX ||
            unit->life > (slot ? LIFE_DEAD : LIFE_NONE)) {
            return FAIL(err, "slot %u holds no valid unit", slot);
        }
    }
    return check_free_slots(world, err);
}

/* A unit keeps its share of its health when its type's changes. */
static bool rescale_health(SimWorld *world, const SimWorld *old, Error *err)
{
    (void)err;
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        Unit *unit = &world->units[slot];
        if (unit->life == LIFE_ALIVE) {
            int64_t before = unit_type(old, slot)->hp, now = unit_type(world, slot)->hp;
            unit->hp = (int32_t)((unit->hp * now + before - 1) / before);
        }
        unit_wake(world, slot);
    }
    return true;
}

static void count_living(SimWorld *world)
{
    memset(world->roster.alive, 0, sizeof world->roster.alive);
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life == LIFE_ALIVE) {
            world->roster.alive[world->units[slot].team]++;
        }
    }
}

static const StateField unit_fields[] = {
    STATE_FIELD(Unit, ref, STATE_UNIT),
    STATE_FIELD(Unit, hp, STATE_NUMBER),
    STATE_FIELD(Unit, name, STATE_NAME),
    STATE_FIELD(Unit, type, STATE_TYPE),
    STATE_FIELD(Unit, route, STATE_ROUTE),
    STATE_FIELD(Unit, team, STATE_TEAM),
    STATE_FIELD(Unit, against, STATE_TEAM_OR_NONE),
    STATE_FIELD(Unit, owner, STATE_NUMBER),
    STATE_FIELD(Unit, life, STATE_NUMBER),
};
static const StateField wake_fields[] = {{"tick", 0, sizeof(uint32_t), STATE_NUMBER}};
static const StateField free_slot_fields[] = {{"slot", 0, sizeof(SimSlot), STATE_NUMBER}};

static const StateTable tables[] = {
    {STATE_TABLE("units", STATE_PER_UNIT, units, Unit, unit_fields)},
    {STATE_TABLE("wake", STATE_PER_UNIT, wake, uint32_t, wake_fields), .is_cache = true},
    {STATE_TABLE("free_slots", STATE_LIST, roster.free_slots, SimSlot, free_slot_fields)},
};

const SimModule units_module = {
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .carry_over = rescale_health,
    .check = check_units,
    .rebuild = count_living,
};
