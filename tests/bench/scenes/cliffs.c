#include "scenes/cliffs.h"

#include "builder.h"
#include "common/integer.h"

enum {
    USUAL_UNITS = 10000,
    PILLAR_SIDE = 2,
    RIVER_WIDTH = 4,
    LANE_UNITS = 500,
    LANE_LENGTH = 300,
    LANES_APART = 16,
    CELLS_A_STEP = 65536 /* the most that one may set */
};

/* A length of the scene at its usual size, at this one. */
static int scaled(int length, uint32_t units)
{
    return int_clamp((int)((float)length * sqrtf((float)units / USUAL_UNITS) + 0.5f), 1,
                     MAP_MAX_SIDE);
}

static SceneBuilder blue_against_red(void)
{
    SceneBuilder builder = {0};
    BUILDER_ADD(&builder.settings,
                "\"teams\": [{\"name\": \"blue\", \"seats\": 1}, {\"name\": \"red\"}]");
    return builder;
}

static char pillar_at(int x, int y, const void *spacing)
{
    int apart = *(const int *)spacing;
    return x % apart < PILLAR_SIDE && y % apart < PILLAR_SIDE ? '#' : '.';
}

/* The nearest coordinate from `least` on that lies midway between pillars. */
static double between_pillars(int least, int apart)
{
    int aisle = least - least % apart + apart / 2;
    return aisle + 0.5;
}

BenchScene scene_horde(uint32_t units)
{
    const int apart = 13, side = int_max(scaled(300, units), 3 * apart), margin = side / 30;
    SceneBuilder builder = blue_against_red();
    builder_rows(&builder, side, side, pillar_at, &apart);
    BUILDER_ADD(&builder.settings,
                "\"types\": {\"chaser\": {\"base\": \"knight\", \"sight\": %d, \"lose_sight\": %d},"
                " \"runner\": {\"base\": \"dummy\", \"hp\": 1000000000, \"speed\": 6}}",
                side * 4 / 3, side * 4 / 3);
    BUILDER_ADD(
        &builder.units,
        "{\"name\": \"runner\", \"type\": \"runner\", \"team\": \"blue\", \"at\": [%g, %g]}",
        between_pillars(side / 2, apart), between_pillars(side / 2, apart));
    builder_group(&builder, "red", "chaser", units - 1,
                  (SceneArea){margin, margin, side - 2 * margin, side - 2 * margin});
    builder_order(
        &builder, 0, "patrol", "runner",
        vec2((float)between_pillars(side / 7, apart), (float)between_pillars(side * 5 / 6, apart)));
    return builder_finish(&builder, units);
}

BenchScene scene_far_sight(uint32_t units)
{
    const int apart = 19, side = int_max(scaled(300, units), 3 * apart);
    const int left = side / 10, margin = side / 30, depth = side * 7 / 30;
    SceneBuilder builder = blue_against_red();
    builder_rows(&builder, side, side, pillar_at, &apart);
    BUILDER_ADD(&builder.settings,
                "\"fog\": true, \"types\": {\"scout\": {\"base\": \"soldier\", \"hp\": 1000, "
                "\"sight\": 40}}");
    builder_group(&builder, "blue", "scout", units / 2,
                  (SceneArea){left, margin, side - 2 * left, depth});
    builder_group(&builder, "red", "scout", units - units / 2,
                  (SceneArea){left, side - margin - depth, side - 2 * left, depth});
    builder_order(&builder, 0, "attack_move", "blue",
                  vec2(0.5f * (float)side, 0.85f * (float)side));
    builder_order(&builder, 0, "attack_move", "red", vec2(0.5f * (float)side, 0.15f * (float)side));
    return builder_finish(&builder, units);
}

static char river_at(int x, int y, const void *bank)
{
    (void)y;
    int from = *(const int *)bank;
    return x >= from && x < from + RIVER_WIDTH ? '_' : '.';
}

BenchScene scene_river(uint32_t units)
{
    /* The river grows longer and the banks no deeper, so the same share sees across. */
    const int length = int_clamp((int)units / 40, 10, MAP_MAX_SIDE);
    const int bank = int_max((int)units / length, 4);
    SceneBuilder builder = blue_against_red();
    builder_rows(&builder, 2 * bank + RIVER_WIDTH, length, river_at, &bank);
    builder_group(&builder, "blue", "brawler", units / 2, (SceneArea){0, 0, bank, length});
    builder_group(&builder, "red", "brawler", units - units / 2,
                  (SceneArea){bank + RIVER_WIDTH, 0, bank, length});
    return builder_finish(&builder, units);
}

BenchScene scene_hunt(uint32_t units)
{
    const int side = int_max(scaled(1024, units), 20), depth = side / 10;
    SceneBuilder builder = blue_against_red();
    builder_open_field(&builder, side, side);
    BUILDER_ADD(&builder.settings, "\"types\": {\"hunter\": {\"base\": \"soldier\", "
                                   "\"brain\": {\"states\": {\"hunt\": {\"do\": \"hunt\"}}}}}");
    builder_group(&builder, "blue", "hunter", units / 2, (SceneArea){0, 0, depth, side});
    builder_group(&builder, "red", "dummy", units - units / 2,
                  (SceneArea){side - depth, 0, depth, side});
    return builder_finish(&builder, units);
}

BenchScene scene_heaps(uint32_t units)
{
    const int side = int_max(scaled(64, units), 4), middle = side / 2;
    SceneBuilder builder = blue_against_red();
    builder_open_field(&builder, side, side);
    BUILDER_ADD(&builder.units,
                "{\"type\": \"soldier\", \"team\": \"blue\", \"at\": [%d, %d], \"count\": %u}",
                middle - 1, middle, units / 2);
    BUILDER_ADD(&builder.units,
                "{\"type\": \"soldier\", \"team\": \"red\", \"at\": [%d, %d], \"count\": %u}",
                middle, middle, units - units / 2);
    return builder_finish(&builder, units);
}

BenchScene scene_many_cells(uint32_t cells)
{
    const int side = int_clamp((int)sqrtf((float)cells), 1, MAP_MAX_SIDE - 1);
    SceneBuilder builder = blue_against_red();
    builder_open_field(&builder, side + 1, side + 1);
    builder_group(&builder, "blue", "soldier", 1, (SceneArea){0, 0, 1, 1});
    const int strip = CELLS_A_STEP / side;
    for (int opens = 0; opens < 2; opens++) {
        for (int top = 0; top < side; top += strip) {
            BUILDER_ADD(
                &builder.script,
                "{\"time\": %g, \"do\": \"set_cell\", \"area\": [1, %d, %d, %d], \"to\": \"%s\"}",
                0.5 * opens, top + 1, side, int_min(strip, side - top), opens ? "floor" : "wall");
        }
    }
    return builder_finish(&builder, 1);
}

static const char HERD_TYPES[] =
    "\"types\": {"
    "\"deer\": {\"speed\": 6, \"brain\": {\"start\": \"graze\","
    " \"any\": [{\"if\": {\"target_distance\": {\"below\": 5}}, \"to\": \"bolt\"}], \"states\": {"
    "  \"graze\": {\"do\": \"wait\", \"transitions\": ["
    "   {\"if\": {\"chance_per_second\": 0.2}, \"to\": \"amble\"},"
    "   {\"if\": {\"allies\": {\"within\": 3, \"at_least\": 6}}, \"to\": \"amble\"}]},"
    "  \"amble\": {\"do\": \"wander\", \"radius\": 6, \"transitions\": ["
    "   {\"if\": {\"done\": true}, \"to\": \"graze\"},"
    "   {\"if\": {\"time\": {\"above\": 4}}, \"to\": \"graze\"}]},"
    "  \"bolt\": {\"do\": \"flee\", \"transitions\": [{\"if\": {\"done\": true}, \"to\": "
    "\"graze\"}]}"
    "}}},"
    "\"wolf\": {\"base\": \"soldier\", \"brain\": {\"start\": \"rest\", \"states\": {"
    "  \"rest\": {\"do\": \"return\", \"transitions\": [{\"if\": {\"time\": {\"above\": 3},"
    "   \"enemies\": {\"at_least\": 2}}, \"to\": \"chase\"}]},"
    "  \"chase\": {\"do\": \"attack\", \"transitions\": ["
    "   {\"if\": {\"post_distance\": {\"above\": 15}}, \"to\": \"rest\"},"
    "   {\"if\": {\"time\": {\"above\": 6}}, \"to\": \"rest\"}]}"
    "}}}}";

BenchScene scene_herds(uint32_t units)
{
    const int side = int_max(scaled(400, units), 10);
    const uint32_t wolves = units / 50 + 1;
    SceneBuilder builder = blue_against_red();
    builder_open_field(&builder, side, side);
    BUILDER_ADD(&builder.settings, "%s", HERD_TYPES);
    builder_group(&builder, "blue", "deer", units - wolves, (SceneArea){0, 0, side, side});
    builder_group(&builder, "red", "wolf", wolves, (SceneArea){0, 0, side, side});
    return builder_finish(&builder, units);
}

/* Hostile pairs of lines, each `depth` cells deep with a unit to two cells, `gap` apart. */
static BenchScene face_off(SceneBuilder *builder, const char *type, uint32_t units, int depth,
                           int gap)
{
    const int pairs = scaled(5, units), pitch = 2 * depth + gap + 40;
    const int width = int_max((int)units / (pairs * depth), 2);
    builder_open_field(builder, width, pairs * pitch);
    for (int line = 0; line < 2 * pairs; line++) {
        int top = line / 2 * pitch + 20 + line % 2 * (depth + gap);
        builder_group(builder, line % 2 ? "red" : "blue", type,
                      (units + (uint32_t)line) / (2 * (uint32_t)pairs),
                      (SceneArea){0, top, width, depth});
    }
    return builder_finish(builder, units);
}

BenchScene scene_volleys(uint32_t units)
{
    SceneBuilder builder = blue_against_red();
    BUILDER_ADD(
        &builder.settings,
        "\"types\": {\"bowman\": {\"base\": \"archer\", \"hp\": 300, \"sight\": 14, "
        "\"spread\": 1, \"avoid_overkill\": true, \"weapon\": {\"projectile_speed\": 20}}}");
    return face_off(&builder, "bowman", units, 6, 6);
}

BenchScene scene_hoppers(uint32_t units)
{
    SceneBuilder builder = blue_against_red();
    return face_off(&builder, "hopper", units, 8, 16);
}

BenchScene scene_lanes(uint32_t units)
{
    const uint32_t lanes = u32_max(units / LANE_UNITS, 1), towers = LANE_LENGTH / 3;
    const uint32_t columns = (uint32_t)scaled(1, units), rows = (lanes + columns - 1) / columns;
    SceneBuilder builder = blue_against_red();
    ByteWriter routes = {0};
    builder_open_field(&builder, (int)columns * LANE_LENGTH, (int)rows * LANES_APART);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint32_t left = lane / rows * LANE_LENGTH, y = lane % rows * LANES_APART + LANES_APART / 2;
        BUILDER_ADD(&routes, "\"lane%u\": [[%u.5, %u.5], [%u.5, %u.5]]", lane, left, y,
                    left + LANE_LENGTH - 1, y);
        BUILDER_ADD(&builder.units,
                    "{\"type\": \"creep\", \"team\": \"red\", \"route\": \"lane%u\", "
                    "\"count\": %u, \"area\": [%u, %u, %d, 2]}",
                    lane, LANE_UNITS - towers, left, y, LANE_LENGTH * 3 / 4);
        for (uint32_t tower = 0; tower < towers; tower++) {
            BUILDER_ADD(&builder.units,
                        "{\"type\": \"tower\", \"team\": \"blue\", \"at\": [%u.5, %u.5]}",
                        left + 3 * tower, tower % 2 ? y + 3 : y - 3);
        }
    }
    BUILDER_ADD(&builder.settings, "\"routes\": {%s}", (const char *)routes.data);
    writer_free(&routes);
    BUILDER_ADD(&builder.settings,
                "\"types\": {\"creep\": {\"hp\": 400}, \"tower\": {\"targeting\": \"first\", "
                "\"avoid_overkill\": true, \"weapon\": {\"projectile_speed\": 18}}}");
    return builder_finish(&builder, lanes * LANE_UNITS);
}
