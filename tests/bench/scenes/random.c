#include "scenes/random.h"

#include "builder.h"
#include "common/hash.h"
#include "common/integer.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SIDE = 48,
    ROOM_SIDE = 24,
    LANE_WIDTH = 32,
    SIDES = 2
};

/* One of the things that a designer might write, and the keys that say it. */
typedef struct Choice {
    const char *name, *json;
} Choice;

static const Choice BASES[] = {
    {"soldier", "\"base\": \"soldier\""},
    {"soldier", "\"base\": \"soldier\""},
    {"archer", "\"base\": \"archer\""},
    {"mortar", "\"base\": \"mortar\""},
    {"knight", "\"base\": \"knight\""},
    {"brawler", "\"base\": \"brawler\""},
    {"hopper", "\"base\": \"hopper\""},
    {"dummy", "\"base\": \"dummy\""},
    {"hunter", "\"base\": \"hero\", \"brain\": \"autoplay\""},
    {"kiter", "\"base\": \"archer\", \"brain\": \"kiter\""},
    {"coward", "\"base\": \"soldier\", \"brain\": \"coward\""},
    {"rover", "\"base\": \"soldier\", \"brain\": \"rover\""},
    {"tank", "\"base\": \"soldier\", \"weapon\": {\"range\": 7, \"while_moving\": true}"},
};

static const Choice SENSES[] = {
    {"sight 20", "\"sight\": 20"},
    {"sight 40", "\"sight\": 40"},
    {"scans always", "\"scan_interval\": 0"},
    {"fov", "\"fov\": 120"},
    {"self-defence", "\"self_defence\": 3"},
    {"defensive", "\"stance\": \"defensive\""},
};

static const Choice TARGETING[] = {
    {"weakest", "\"targeting\": \"weakest\""},
    {"priority", "\"targeting\": \"priority\""},
    {"spread", "\"spread\": 2"},
    {"no overkill", "\"avoid_overkill\": true"},
};

static const Choice BODIES[] = {
    {"small", "\"radius\": 0.25"},
    {"large", "\"radius\": 0.7"},
    {"flying", "\"moves\": \"air\""},
    {"fast", "\"speed\": 9"},
};

static const Choice RULES[] = {
    {"slows", "\"on\": [{\"event\": \"strike\", \"steps\": [{\"do\": \"apply\", \"status\": "
              "\"slow\", \"units\": \"$other\"}]}]"},
    {"aura", "\"on\": [{\"event\": \"every\", \"interval\": 2, \"steps\": [{\"do\": \"heal\", "
             "\"amount\": 1, \"units\": {\"side\": \"ally\", \"within\": 3}}]}]"},
    {"explodes", "\"on\": [{\"event\": \"death\", \"steps\": [{\"do\": \"damage\", \"amount\": 20, "
                 "\"units\": {\"side\": \"enemy\", \"within\": 3}}]}]"},
    {"casts", "\"abilities\": [\"bolt\"]"},
};

static const char SHARED_RULES[] =
    "\"statuses\": {\"slow\": {\"duration\": 2, \"modify\": {\"speed\": {\"times\": 0.5}}}},\n"
    "  \"abilities\": {\"bolt\": {\"target\": {\"side\": \"enemy\"}, \"range\": 6, \"cooldown\": "
    "4, "
    "\"auto\": true, \"steps\": [{\"do\": \"damage\", \"amount\": 15, \"units\": \"$other\"}]}},\n"
    "  \"brains\": {"
    "\"kiter\": {\"start\": \"fight\", \"any\": ["
    "{\"if\": {\"ready\": false, \"target_distance\": {\"below\": 6}}, \"to\": \"kite\"}, "
    "{\"to\": \"fight\"}], \"states\": {\"fight\": {\"do\": \"attack\"}, \"kite\": {\"do\": "
    "\"flee\"}}},"
    "\"coward\": {\"start\": \"fight\", \"states\": {"
    "\"fight\": {\"do\": \"attack\", \"transitions\": [{\"if\": {\"enemies\": {\"at_least\": 5}, "
    "\"allies\": {\"within\": 4, \"below\": 3}}, \"to\": \"rally\"}]}, "
    "\"rally\": {\"do\": \"seek\", \"transitions\": [{\"if\": {\"time\": {\"above\": 2}}, "
    "\"to\": \"fight\"}]}}},"
    "\"rover\": {\"start\": \"rove\", \"states\": {"
    "\"rove\": {\"do\": \"wander\", \"radius\": 12, \"transitions\": [{\"if\": {\"target\": true}, "
    "\"to\": \"fight\"}, {\"if\": {\"chance_per_second\": 0.3}, \"to\": \"rove\"}]}, "
    "\"fight\": {\"do\": \"attack\", \"transitions\": [{\"if\": {\"target\": false}, "
    "\"to\": \"rove\"}]}}}}";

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
    ERRAND_COUNT
} Errand;

static const char *const ERRANDS[ERRAND_COUNT] = {"no order",  "attack_move",          "move",
                                                  "patrol",    "new orders every 4 s", "attack one",
                                                  "follow one"};

static const char *const TEAMS[SIDES] = {"blue", "red"};

typedef struct Generator {
    SceneBuilder builder;
    ByteWriter types, picks;
    uint64_t seed, draws;
    Ground ground;
    int side;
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
static void maybe_add(Generator *generator, const Choice *choices, uint32_t count, uint32_t odds)
{
    const Choice *choice = &choices[draw(generator, count)];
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
    const Choice *base = &BASES[draw(generator, COUNT_OF(BASES))];
    write_format(&generator->picks, "; %s", base->name);
    BUILDER_ADD(&generator->types, "\"%s\": {%s, \"hp\": 200", name, base->json);
    maybe_add(generator, SENSES, COUNT_OF(SENSES), 2);
    maybe_add(generator, TARGETING, COUNT_OF(TARGETING), 3);
    if (strcmp(base->name, "hopper") != 0) {
        maybe_add(generator, BODIES, COUNT_OF(BODIES), 4);
    }
    maybe_add(generator, RULES, COUNT_OF(RULES), 4);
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
    } else if (errand != ERRAND_NONE) {
        builder_order(builder, 0, ERRANDS[errand], team, away);
    }
    BUILDER_ADD(&builder->script,
                "{\"time\": 0, \"do\": \"patrol\", \"units\": \"%s leader\", \"to\": [%g, %g]}",
                team, away.x, length / 4);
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
    builder_group(&generator->builder, team, team, units - 1, area);
    BUILDER_ADD(&generator->builder.units,
                "{\"name\": \"%s leader\", \"type\": \"leader\", \"team\": \"%s\", "
                "\"area\": [%d, %d, 12, 12]}",
                team, team, length * (side ? 5 : 2) / 8, length / 2);
    add_orders(generator, side, strcmp(base->name, "dummy") != 0);
}

BenchScene scene_random(uint64_t seed, uint32_t units)
{
    Generator generator = {.seed = seed};
    SceneBuilder *builder = &generator.builder;
    units = u32_max(units, 4);
    Layout layout = pick(&generator, LAYOUTS, LAYOUT_COUNT);
    add_map(&generator, units);
    uint32_t blue = layout == LAYOUT_FEW_AMONG_MANY ? units / 50 + 2 : units / 2;
    BUILDER_ADD(&generator.types, "\"leader\": {\"base\": \"dummy\", \"hp\": 1000000}");
    add_army(&generator, layout, 0, blue);
    add_army(&generator, layout, 1, units - blue);
    BUILDER_ADD(&builder->settings, "\"teams\": [{\"name\": \"blue\"}, {\"name\": \"red\"}]");
    BUILDER_ADD(&builder->settings, "\"description\": \"%s\"",
                (const char *)generator.picks.data + 2);
    BUILDER_ADD(&builder->settings, "\"types\": {%s}", (const char *)generator.types.data);
    BUILDER_ADD(&builder->settings, "%s", SHARED_RULES);
    writer_free(&generator.types);
    writer_free(&generator.picks);
    return builder_finish(builder, units);
}
