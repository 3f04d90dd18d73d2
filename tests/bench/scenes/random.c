#include "scenes/random.h"

#include "builder.h"
#include "common/hash.h"
#include "common/integer.h"
#include "random_choices.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SIDE = 48,
    ROOM_SIDE = 24,
    LANE_WIDTH = 32,
    SETTLEMENTS_APART = 24,
    SIDES = 2
};

typedef enum Ground {
    GROUND_OPEN,
    GROUND_PILLARS,
    GROUND_BLOCKS,
    GROUND_ROOMS,
    GROUND_LONG_WALLS,
    GROUND_BRIDGES,
    GROUND_ISLANDS,
    GROUND_SWAMPS,
    GROUND_COUNT
} Ground;

static const char *const GROUNDS[GROUND_COUNT] = {"open field", "pillars", "blocks",  "rooms",
                                                  "long walls", "bridges", "islands", "swamps"};

typedef enum Layout {
    LAYOUT_FACING,
    LAYOUT_MIXED,
    LAYOUT_FEW_AMONG_MANY,
    LAYOUT_COUNT
} Layout;

static const char *const LAYOUTS[LAYOUT_COUNT] = {"facing", "mixed", "few among many"};

typedef enum Errand {
    ERRAND_NONE,
    ERRAND_ATTACK_MOVE,
    ERRAND_MOVE,
    ERRAND_PATROL,
    ERRAND_NEW_ORDERS,
    ERRAND_ATTACK_LEADER,
    ERRAND_FOLLOW_LEADER,
    ERRAND_COMMANDER,
    ERRAND_COUNT
} Errand;

static const char *const ERRANDS[ERRAND_COUNT] = {
    "no order",   "attack_move", "move",     "patrol", "new orders every 4 s",
    "attack one", "follow one",  "commander"};

static const char *const TEAMS[SIDES] = {"blue", "red"};

typedef struct Generator {
    SceneBuilder builder;
    ByteWriter types, picks;
    uint64_t seed, draws;
    Ground ground;
    int side;
    bool has_commander[SIDES];
} Generator;

static uint32_t draw(Generator *generator, uint32_t count)
{
    return (uint32_t)(hash_mix(hash_mix(0, generator->seed), generator->draws++) % count);
}

static uint32_t pick(Generator *generator, const char *const *names, uint32_t count)
{
    uint32_t choice = draw(generator, count);
    write_format(&generator->picks, ", %s", names[choice]);
    return choice;
}

/* Adds one of the choices to the type being written, in one case of `odds`. */
static void maybe_add(Generator *generator, Choices choices, uint32_t odds)
{
    const Choice *choice = &choices.items[draw(generator, choices.count)];
    if (draw(generator, odds) == 0) {
        write_format(&generator->types, ", %s", choice->json);
        write_format(&generator->picks, ", %s", choice->name);
    }
}

static bool is_in_patch(const Generator *generator, int x, int y, int side, uint32_t odds)
{
    return hash_mix(hash_mix(generator->seed, (uint64_t)(x / side)), (uint64_t)(y / side)) % odds ==
           0;
}

static char symbol_at(int x, int y, const void *context)
{
    const Generator *generator = context;
    int room_x = x % ROOM_SIDE, room_y = y % ROOM_SIDE;
    bool is_door = abs(room_x + room_y - ROOM_SIDE / 2) < 2;
    bool is_river = (x + 2) % (2 * LANE_WIDTH) < 4 && x > 4;
    switch (generator->ground) {
    case GROUND_PILLARS:
        return x % 11 < 2 && y % 11 < 2 ? '#' : '.';
    case GROUND_BLOCKS:
        return is_in_patch(generator, x, y, 4, 8) ? '#' : '.';
    case GROUND_ROOMS:
        return (room_x == 0 || room_y == 0) && !is_door ? '#' : '.';
    case GROUND_LONG_WALLS:
        return x % LANE_WIDTH == LANE_WIDTH - 1 && (y + x) % (2 * LANE_WIDTH) >= 8 ? '#' : '.';
    case GROUND_BRIDGES:
        return is_river && y % 48 >= 8 ? '_' : '.';
    case GROUND_ISLANDS:
        return is_river ? '_' : '.';
    case GROUND_SWAMPS:
        return y % 40 < 3 ? '=' : is_in_patch(generator, x, y, 10, 5) ? ',' : '.';
    default:
        return '.';
    }
}

static void add_map(Generator *generator, uint32_t units)
{
    static const char *const DENSITIES[] = {"8 cells each", "16 cells each", "32 cells each"};
    SceneBuilder *builder = &generator->builder;
    generator->ground = pick(generator, GROUNDS, GROUND_COUNT);
    uint32_t room = 8u << pick(generator, DENSITIES, COUNT_OF(DENSITIES));
    generator->side = int_clamp((int)sqrtf((float)units * (float)room), LEAST_SIDE, MAP_MAX_SIDE);
    if (generator->ground == GROUND_SWAMPS) {
        builder->legend = "{\",\": \"swamp\", \"=\": \"road\"}";
        BUILDER_ADD(&builder->settings,
                    "\"terrain\": {\"swamp\": {\"ground\": 0.5}, \"road\": {\"ground\": 1.5}}");
    }
    builder_rows(builder, generator->side, generator->side, symbol_at, generator);
    if (draw(generator, 4) == 0) {
        BUILDER_ADD(&builder->settings, "\"fog\": true");
        write_format(&generator->picks, ", fog");
    }
}

static const Choice *add_type(Generator *generator, const char *name)
{
    const Choice *base = &RANDOM_BASES.items[draw(generator, RANDOM_BASES.count)];
    write_format(&generator->picks, "; %s", base->name);
    BUILDER_ADD(&generator->types, "\"%s\": {%s, \"hp\": 200", name, base->json);
    maybe_add(generator, RANDOM_SENSES, 2);
    maybe_add(generator, RANDOM_TARGETING, 3);
    if (strcmp(base->name, "hopper") != 0) {
        maybe_add(generator, RANDOM_BODIES, 4);
    }
    maybe_add(generator, RANDOM_EFFECTS, 2);
    write_format(&generator->types, "}");
    return base;
}

static void add_orders(Generator *generator, int side, bool is_armed)
{
    SceneBuilder *builder = &generator->builder;
    const char *team = TEAMS[side];
    float length = (float)generator->side;
    Vec2 home = vec2(length * (side ? 0.75f : 0.25f), length / 2);
    Vec2 away = vec2(length - home.x, home.y);
    Errand errand = pick(generator, ERRANDS, ERRAND_COUNT);
    bool attacks = errand == ERRAND_ATTACK_LEADER && is_armed;
    if (errand == ERRAND_ATTACK_LEADER || errand == ERRAND_FOLLOW_LEADER) {
        BUILDER_ADD(&builder->script,
                    "{\"time\": 0, \"do\": \"%s\", \"units\": \"%s\", \"target\": \"%s leader\"}",
                    attacks ? "attack" : "follow", team, TEAMS[attacks ? !side : side]);
    } else if (errand == ERRAND_NEW_ORDERS) {
        for (int turn = 0; turn < 8; turn++) {
            builder_order(builder, 4 * turn, "attack_move", team,
                          vec2(away.x, length * (turn % 2 ? 0.3f : 0.7f)));
        }
    } else if (errand == ERRAND_COMMANDER) {
        generator->has_commander[side] = true;
    } else if (errand != ERRAND_NONE) {
        builder_order(builder, 0, ERRANDS[errand], team, away);
    }
    BUILDER_ADD(&builder->script,
                "{\"time\": 0, \"do\": \"patrol\", \"units\": \"%s leader\", \"to\": [%g, %g]}",
                team, away.x, length / 4);
}

static bool has_room_at(const Generator *generator, int x, int y)
{
    bool open = x + 2 < generator->side && y + 2 < generator->side;
    for (int i = 0; open && i < 16; i++) {
        open = !strchr("#_", symbol_at(x - 2 + i % 4, y - 2 + i / 4, generator));
    }
    return open;
}

/* Halls with a mine each, all over the area. The workers who start near a mine gather from it. */
static void add_settlements(Generator *generator, int side, SceneArea area)
{
    SceneBuilder *builder = &generator->builder;
    for (int y = 6 + 12 * side; y < area.height; y += SETTLEMENTS_APART) {
        for (int x = area.x + 5; x < area.x + area.width; x += SETTLEMENTS_APART) {
            if (!has_room_at(generator, x, y) || !has_room_at(generator, x + 11, y)) {
                continue;
            }
            BUILDER_ADD(&builder->units,
                        "{\"type\": \"hall\", \"team\": \"%s\", \"at\": [%d, %d]}, "
                        "{\"type\": \"mine\", \"team\": \"nature\", \"at\": [%d, %d]}",
                        TEAMS[side], x, y, x + 11, y);
            BUILDER_ADD(&builder->script,
                        "{\"time\": 0, \"do\": \"gather\", \"cell\": [%d, %d], \"units\": "
                        "{\"type\": \"%s\", \"area\": [%d, %d, %d, %d]}}",
                        x + 11, y, TEAMS[side], x - 5, y - 6, SETTLEMENTS_APART, SETTLEMENTS_APART);
        }
    }
}

static void add_army(Generator *generator, Layout layout, int side, uint32_t units)
{
    const int length = generator->side, depth = length * 9 / 20;
    const char *team = TEAMS[side];
    SceneArea area = {0, 0, length, length};
    if (layout == LAYOUT_FACING) {
        area = (SceneArea){side ? length - depth : 0, 0, depth, length};
    }
    const Choice *base = add_type(generator, team);
    bool works = strcmp(base->name, "worker") == 0;
    if (works) {
        add_settlements(generator, side, area);
    }
    builder_group(&generator->builder, team, team, units - 1, area);
    BUILDER_ADD(&generator->builder.units,
                "{\"name\": \"%s leader\", \"type\": \"leader\", \"team\": \"%s\", "
                "\"area\": [%d, %d, 12, 12]}",
                team, team, length * (side ? 5 : 2) / 8, length / 2);
    if (works) {
        generator->has_commander[side] = draw(generator, 2);
        write_format(&generator->picks, "%s", generator->has_commander[side] ? ", commander" : "");
    } else {
        add_orders(generator, side, strcmp(base->name, "dummy") != 0);
    }
}

BenchScene scene_random(uint64_t seed, uint32_t units)
{
    Generator generator = {.seed = seed};
    SceneBuilder *builder = &generator.builder;
    units = u32_max(units, 4);
    Layout layout = pick(&generator, LAYOUTS, LAYOUT_COUNT);
    add_map(&generator, units);
    uint32_t blue = layout == LAYOUT_FEW_AMONG_MANY ? units / 50 + 2 : units / 2;
    BUILDER_ADD(&generator.types, "%s", RANDOM_TYPES);
    add_army(&generator, layout, 0, blue);
    add_army(&generator, layout, 1, units - blue);
    BUILDER_ADD(&builder->settings,
                "\"teams\": [{\"name\": \"blue\", \"commander\": %s}, {\"name\": \"red\", "
                "\"commander\": %s}, {\"name\": \"nature\", \"neutral\": true}]",
                generator.has_commander[0] ? "true" : "false",
                generator.has_commander[1] ? "true" : "false");
    BUILDER_ADD(&builder->settings, "\"description\": \"%s\"",
                (const char *)generator.picks.data + 2);
    BUILDER_ADD(&builder->settings, "\"types\": {%s}", (const char *)generator.types.data);
    BUILDER_ADD(&builder->settings, "%s", RANDOM_RULES);
    writer_free(&generator.types);
    writer_free(&generator.picks);
    return builder_finish(builder, units);
}
