/*
 * Loads a saved state with some bytes changed, and plays on. The input is the changes rather than
 * the state, so that the corpus stays useful when the tables change.
 */
#include "fuzz.h"

#include "common/integer.h"
#include "common/sections.h"
#include "content/scenario.h"
#include "rows.h"
#include "sim/brains.h"
#include "sim/standing.h"
#include "sim/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOMENTS = 4,
    TICKS_APART = 23,
    TICKS_AFTER = 20
};

static const char scenario_text[] =
    "{'fog': true, 'map': {'rows': ['................', '................', '...o...#........',"
    "  '.......#...__...', '.......#........', '................', '................']},"
    " 'teams': [{'name': 'a', 'seats': 1, 'gold': 500, 'lives': 9}, {'name': 'b'}],"
    " 'routes': {'lane': [[0.5, 0.5], [15.5, 0.5]], 'goal': [[0.5, 6.5]]},"
    " 'vars': {'mana': {'of': 'unit', 'rate': 3}, 'xp': {'of': 'seat'}},"
    " 'statuses': {'burn': {'duration': 2, 'stacks': 3, 'modify': {'speed': {'times': 0.8}},"
    "  'on': [{'event': 'every', 'interval': 0.3, 'steps': [{'do': 'damage', 'amount': 1}]}]}},"
    " 'abilities': {'zap': {'auto': true, 'target': {'side': 'enemy'}, 'cast_time': 0.5,"
    "  'cost': {'mana': 1}, 'steps': [{'do': 'apply', 'status': 'burn', 'units': '$other'},"
    "  {'delay': 1, 'do': 'signal', 'name': 'x', 'units': '$other'}]}},"
    " 'types': {'camp': {'base': 'tower', 'trains': ['soldier']},"
    "  'hero': {'vars': ['mana'], 'abilities': ['zap'], 'on': [{'event': 'near',"
    "   'by': {'within': 4}, 'steps': [{'do': 'apply', 'status': 'burn', 'team': '$other'}]}]}},"
    " 'units': [{'name': 'band', 'type': 'soldier', 'team': 'a', 'count': 2, 'at': [5, 3]},"
    "  {'type': 'mortar', 'team': 'a', 'at': [2, 5]}, {'type': 'hero', 'team': 'a', 'at': [9, 5]},"
    "  {'name': 'camp', 'type': 'camp', 'team': 'a', 'at': [1.5, 3.5]},"
    "  {'type': 'knight', 'team': 'b', 'at': [12, 1], 'route': 'lane'},"
    "  {'type': 'brawler', 'team': 'b', 'at': [11, 5]}, {'type': 'archer', 'team': 'b', 'at': [14, "
    "5]},"
    "  {'type': 'hopper', 'team': 'b', 'at': [9.5, 2.5]}],"
    " 'spawners': [{'type': 'creep', 'team': 'b', 'route': 'lane', 'against': 'a', 'interval': 2},"
    "  {'type': 'creep', 'team': 'b', 'at': [15, 3], 'route': 'goal', 'interval': 2}],"
    " 'script': [{'time': 0.5, 'do': 'move', 'units': 'band', 'to': [9, 3]},"
    "  {'time': 0.5, 'do': 'attack', 'units': 'band', 'cell': [3, 2], 'queue': true},"
    "  {'time': 0.5, 'do': 'patrol', 'units': 'band', 'to': [14, 2], 'queue': true},"
    "  {'time': 0.6, 'do': 'train', 'units': 'camp', 'type': 'soldier'},"
    "  {'time': 2.5, 'do': 'set_cell', 'cell': [7, 5], 'to': 'wall'}]}";

static Scenario *scenario;
static ByteWriter states[MOMENTS];

static void prepare(void)
{
    char text[sizeof scenario_text];
    for (size_t i = 0; i < sizeof text; i++) {
        text[i] = scenario_text[i] == '\'' ? '"' : scenario_text[i];
    }
    Error err;
    scenario = scenario_parse(text, &err);
    SimWorld *world = scenario ? sim_world_create(scenario_defs(scenario), 99, &err) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", err.text);
        abort();
    }
    for (int moment = 0; moment < MOMENTS; moment++) {
        for (int tick = 0; tick < TICKS_APART; tick++) {
            sim_world_tick(world, NULL, 0, NULL);
        }
        sim_world_save(world, &states[moment]);
    }
    sim_world_destroy(world);
}

/* Asks what a server or a trace would. */
static void look_at(const SimWorld *world)
{
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        Vec2 corners[8];
        SimOrderView orders[8];
        if (sim_unit_view(world, slot, &unit)) {
            sim_unit_route(world, slot, corners, COUNT_OF(corners));
            sim_unit_orders(world, slot, orders, COUNT_OF(orders));
            if (!cells_contain(sim_cells(world), (int)unit.position.x, (int)unit.position.y) ||
                unit.state >= sim_state_count(&sim_defs(world)->types[unit.type])) {
                abort();
            }
        }
    }
    sim_result(world);
}

static void play_on(SimWorld *world)
{
    for (int tick = 0; tick < TICKS_AFTER; tick++) {
        look_at(world);
        sim_world_tick(world, NULL, 0, NULL);
    }
    Error err;
    sim_world_destroy(sim_world_redefine(world, sim_defs(world), &err));
    sim_world_destroy(world);
}

/* The column of that number, counting through all tables. Past the last, the whole state. */
static ByteReader find_column(ByteReader state, size_t number)
{
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        if (number < table->field_count) {
            ByteReader tables = section_find(state, table->is_cache ? "caches" : "tables");
            read_bytes(&tables, table->is_cache ? sizeof(uint32_t) : 0);
            ByteReader rows = section_find(tables, table->name);
            read_varint(&rows, UINT32_MAX);
            return section_find(rows, table->fields[number].name);
        }
        number -= table->field_count;
    }
    return state;
}

/* A change is a column, a place in it, a width of one to four bytes, and a value. */
static void change(ByteReader *changes, const ByteWriter *sound, uint8_t *bytes)
{
    ByteReader column = find_column(reader_over(sound->data, sound->size), read_u8(changes));
    size_t place = read_u16(changes), width = read_u8(changes) % 4 + 1;
    uint32_t value = read_u32(changes);
    if (column.left >= width) {
        size_t at = (size_t)(column.data - sound->data) + place % (column.left / width) * width;
        memcpy(bytes + at, &value, width);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!scenario) {
        prepare();
    }
    ByteReader changes = reader_over(data, size);
    const ByteWriter *sound = &states[read_u8(&changes) % MOMENTS];
    uint8_t *bytes = memcpy(malloc(sound->size), sound->data, sound->size);
    bool changed = changes.left > 0;
    while (changes.left > 0) {
        change(&changes, sound, bytes);
    }
    Error err;
    ByteReader in = reader_over(bytes, sound->size);
    SimWorld *world = sim_world_load(scenario_defs(scenario), &in, &err);
    free(bytes);
    if (world) {
        play_on(world);
    } else if (!changed) {
        abort();
    }
    return 0;
}
