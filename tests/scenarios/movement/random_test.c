/* Random maps, sizes, speeds, orders and cell changes, from fixed seeds. */
#include "field.h"

#include "common/hash.h"
#include "sim/state.h"

enum {
    SIDE = 48,
    GROUPS = 4
};

static int below(uint64_t *dice, int limit)
{
    *dice = hash_mix(*dice, 1);
    return (int)(*dice % (uint64_t)limit);
}

static Field random_field(uint64_t *dice)
{
    Field field = field_open(SIDE, SIDE);
    for (int walls = below(dice, 40); walls > 0; walls--) {
        int x = below(dice, SIDE), y = below(dice, SIDE), length = 1 + below(dice, 14);
        bool across = below(dice, 2);
        field_fill(&field, x, y, across ? length : 1, across ? 1 : length, "#_o"[walls % 3]);
    }
    for (int corner = 0; corner < GROUPS; corner++) {
        field_fill(&field, corner % 2 * (SIDE - 10), corner / 2 * (SIDE - 10), 10, 10, '.');
    }
    return field;
}

static const char *const names[GROUPS] = {"g0", "g1", "g2", "g3"};

/* A group of one random size and speed in each corner. */
static Scene *random_scene(uint64_t seed, uint64_t *dice, int most_in_a_group)
{
    static const float radii[] = {0.1f, 0.25f, 0.4f, 0.4f, 0.5f, 0.7f, 1, 1.6f};
    Field field = random_field(dice);
    ByteWriter types = {0}, units = {0};
    for (int g = 0; g < GROUPS; g++) {
        float radius = radii[below(dice, COUNT_OF(radii))];
        int count = radius > 0.5f ? 1 : 1 + below(dice, most_in_a_group);
        write_format(&types, "%s'%s': {'base': 'dummy', 'radius': %g, 'speed': %d}", g ? "," : "",
                     names[g], radius, 3 + below(dice, 12));
        write_format(
            &units,
            "%s{'name': '%s', 'type': '%s', 'team': 'blue', 'count': %d, 'area': [%d, %d, 6, 6]}",
            g ? "," : "", names[g], names[g], count, 2 + g % 2 * (SIDE - 10),
            2 + g / 2 * (SIDE - 10));
    }
    Scene *scene = field_scene(&field, "'seed': %d, 'types': {%s}, 'units': [%s]", (int)seed,
                               (char *)types.data, (char *)units.data);
    writer_free(&types);
    writer_free(&units);
    return scene;
}

static Vec2 random_point(uint64_t *dice)
{
    int x = below(dice, SIDE), y = below(dice, SIDE);
    return cell_centre(x, y);
}

static void make_trouble(Scene *scene, uint64_t *dice)
{
    Vec2 point = random_point(dice);
    int roll = below(dice, 40);
    if (roll < 6) {
        set_cell(scene, (int)point.x, (int)point.y, roll % 2 ? CELL_WALL : CELL_FLOOR);
    } else if (roll < 8) {
        SimCommand move = {.kind = SIM_COMMAND_MOVE, .point = point, .queue = roll % 2};
        scene_command(scene, names[below(dice, GROUPS)], move);
    }
}

static bool square_is_floor(const CellMap *map, int x, int y, int side)
{
    for (int i = 0; i < side * side; i++) {
        if (!cells_are_floor(map, x + i % side, y + i / side)) {
            return false;
        }
    }
    return true;
}

/* The centre of a random square of the body's size that it can slide to, by a plain flood. */
static bool random_reachable_point(const Scene *scene, SimUnitView unit, uint64_t *dice,
                                   Vec2 *point)
{
    const CellMap *map = sim_cells(scene->world);
    int side = (int)ceilf(2 * sim_defs(scene->world)->types[unit.type].radius);
    int x = (int)lroundf(unit.position.x - (float)side / 2);
    int y = (int)lroundf(unit.position.y - (float)side / 2);
    if (!square_is_floor(map, x, y, side)) {
        return false;
    }
    bool seen[SIDE * SIDE] = {0};
    int queue[SIDE * SIDE] = {y * SIDE + x}, count = 1;
    seen[queue[0]] = true;
    for (int next = 0; next < count * 4; next++) {
        x = queue[next / 4] % SIDE + (next % 4 == 0) - (next % 4 == 1);
        y = queue[next / 4] / SIDE + (next % 4 == 2) - (next % 4 == 3);
        if (square_is_floor(map, x, y, side) && !seen[y * SIDE + x]) {
            seen[y * SIDE + x] = true;
            queue[count++] = y * SIDE + x;
        }
    }
    int chosen = queue[below(dice, count)], row = chosen / SIDE;
    *point = vec2((float)(chosen % SIDE) + (float)side / 2, (float)row + (float)side / 2);
    return true;
}

/* Whether a unit of another group stands on the goal, or so near as to be taken for that. */
static bool is_taken(const Scene *scene, Vec2 goal, int group)
{
    const SimType *types = sim_defs(scene->world)->types;
    float radius = types[scene_unit(scene, names[group]).type].radius;
    for (int other = 0; other < GROUPS; other++) {
        SimUnitView unit = scene_unit(scene, names[other]);
        if (other != group &&
            vec2_distance(unit.position, goal) < radius + types[unit.type].radius + 0.5f) {
            return true;
        }
    }
    return false;
}

static int seed_count(int usual)
{
    const char *asked = getenv("MUSTER_TEST_SEEDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

Test(random, every_reachable_goal_is_reached_after_any_changes)
{
    int journeys = 0, seeds = seed_count(120);
    for (int seed = 0; seed < seeds; seed++) {
        uint64_t dice = (uint64_t)seed;
        Scene *scene = random_scene(dice, &dice, 1);
        for (int tick = 0; tick < 150; tick++) {
            make_trouble(scene, &dice);
            step(scene);
        }
        run_until_done(scene, 150);
        for (int g = 0; g < GROUPS; g++) {
            Vec2 goal;
            if (random_reachable_point(scene, scene_unit(scene, names[g]), &dice, &goal)) {
                order_to(scene, names[g], SIM_COMMAND_MOVE, goal.x, goal.y);
                run_until_done(scene, 90);
                float allowed = is_taken(scene, goal, g) ? 5 : 0.5f;
                cr_assert_leq(farthest_from(scene, names[g], goal.x, goal.y), allowed, "seed %d",
                              seed);
                journeys++;
            }
        }
        scene_close(scene);
    }
    cr_assert_geq(journeys, 3 * seeds);
}

Test(random, crowds_stay_out_of_walls_finish_their_orders_and_stop)
{
    for (int seed = 0; seed < seed_count(40); seed++) {
        uint64_t dice = (uint64_t)seed;
        Scene *scene = random_scene(dice, &dice, 25);
        for (int tick = 0; tick < 300; tick++) {
            make_trouble(scene, &dice);
            step(scene);
        }
        run_until_done(scene, 240);
        run_until_still(scene, 60);
        scene_close(scene);
    }
}

/* A loaded world computes every body afresh, so this also shows that skipping the still is exact.
 */
Test(random, a_world_reloaded_every_tick_moves_the_same)
{
    for (int seed = 0; seed < seed_count(6); seed++) {
        uint64_t dice = (uint64_t)seed, same_dice = dice;
        Scene *kept = random_scene(dice, &dice, 25),
              *reloaded = random_scene(same_dice, &same_dice, 25);
        for (int tick = 0; tick < 400; tick++) {
            if (tick < 200) {
                make_trouble(kept, &dice);
                make_trouble(reloaded, &same_dice);
            }
            scene_tick(kept);
            scene_tick(reloaded);
            cr_assert_eq(sim_world_hash(kept->world), sim_world_hash(reloaded->world),
                         "seed %d, tick %d", seed, tick);
            Error err;
            ByteWriter save = {0};
            sim_world_save(reloaded->world, &save);
            sim_world_destroy(reloaded->world);
            ByteReader in = reader_over(save.data, save.size);
            reloaded->world = sim_world_load(scenario_defs(reloaded->scenario), &in, &err);
            cr_assert_not_null(reloaded->world, "%s", err.text);
            writer_free(&save);
        }
    }
}
