/* A benchmark is only as good as its scenes and its measures. */
#include "common/memory.h"
#include "content/scenario.h"
#include "scenes/quality.h"
#include "scenes/scene.h"

#include <criterion/criterion.h>

#include <stdlib.h>

typedef struct Loaded {
    BenchScene scene;
    Scenario *scenario;
    SimWorld *world;
    Vec2 *positions;
} Loaded;

/* Every scene must start with all of its units, apart and on the floor. */
static Loaded load(BenchScene scene, uint32_t units)
{
    Error err;
    Loaded loaded = {.scene = scene};
    loaded.scenario = scenario_parse((const char *)scene.text.data, &err);
    cr_assert_not_null(loaded.scenario, "%s", err.text);
    loaded.world = sim_world_create(scenario_defs(loaded.scenario), 0, &err);
    cr_assert_not_null(loaded.world, "%s", err.text);
    loaded.positions = memory_alloc(sim_slot_end(loaded.world), sizeof(Vec2));
    cr_assert_eq(scene.unit_count, units);
    cr_assert_eq(quality_positions(loaded.world, loaded.positions), units);
    cr_assert_eq(quality_overlap(sim_cells(loaded.world), loaded.positions, units), 0);
    cr_assert_eq(quality_in_walls(sim_cells(loaded.world), loaded.positions, units), 0);
    return loaded;
}

static void unload(Loaded *loaded)
{
    free(loaded->positions);
    sim_world_destroy(loaded->world);
    scenario_free(loaded->scenario);
    scene_free(&loaded->scene);
}

static uint32_t count_events(SimWorld *world, uint32_t seconds, SimEventKind kind)
{
    uint32_t seen = 0;
    for (uint32_t tick = 0; tick < seconds * SCENE_TICK_RATE; tick++) {
        sim_world_tick(world, NULL, 0, NULL);
        size_t count;
        const SimEvent *events = sim_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            seen += events[i].kind == kind;
        }
    }
    return seen;
}

Test(scenes, swap_gives_muster_and_the_peer_the_same_places)
{
    Loaded swap = load(scene_swap(10000), 10000);
    cr_assert_eq(sim_cells(swap.world)->width, 512);
    for (uint32_t i = 0; i < 10000; i++) {
        cr_assert(vec2_equal(swap.positions[i], swap.scene.starts[i]), "unit %u", i);
        cr_assert_float_eq(vec2_distance(swap.scene.starts[i], swap.scene.goals[i]), 128, 0.41);
    }
    unload(&swap);
}

Test(scenes, choke_fills_a_small_map_without_using_a_place_twice)
{
    Cell cells[20 * 10] = {[5 * 20 + 5] = CELL_WALL};
    BenchScene scene = scene_choke(&(CellMap){20, 10, cells}, 100);
    cr_assert(scene.unit_count > 0 && scene.unit_count < 100);
    Loaded choke = load(scene, scene.unit_count);
    unload(&choke);
}

Test(scenes, the_full_battle_is_1024_cells_square)
{
    Loaded battle = load(scene_battle(100000, 1000), 100000);
    cr_assert_eq(sim_cells(battle.world)->width, 1024);
    cr_assert_eq(sim_cells(battle.world)->height, 1024);
    unload(&battle);
}

Test(scenes, armies_fight_only_in_the_battle)
{
    Loaded battle = load(scene_battle(701, 1000), 701);
    Loaded idle = load(scene_idle(701), 701);
    cr_assert_gt(count_events(battle.world, 4, SIM_EVENT_HIT), 100);
    cr_assert_eq(count_events(idle.world, 4, SIM_EVENT_HIT), 0);
    unload(&battle);
    unload(&idle);
}

Test(scenes, the_wall_is_as_wide_as_the_army)
{
    Loaded wall = load(scene_wall(400, 1), 400);
    cr_assert_eq(count_events(wall.world, 2, SIM_EVENT_CELL), 30);
    unload(&wall);
}

Test(quality, measures_draw_their_lines_where_they_say)
{
    Cell cells[8 * 4] = {[7] = CELL_WALL};
    const CellMap map = {8, 4, cells};
    const Vec2 at[] = {{0.9f, 0.9f}, {1.4f, 1.4f}, {4, 2}, {4.73f, 2}, {7.5f, 0.5f}, {-0.5f, 3}};
    const Vec2 to[] = {{0.9f, 2.8f}, {1.4f, 3.5f}, {4, 2}, {4.53f, 2}, {7.2f, 0.5f}, {5, 3}};
    cr_assert_float_eq(quality_overlap(&map, at, 6), 2.0 / 6, 1e-9);
    cr_assert_float_eq(quality_arrived(at, to, 6), 4.0 / 6, 1e-9);
    cr_assert_eq(quality_under_way(at, to, 6), 4);
    cr_assert_eq(quality_in_walls(&map, at, 6), 2);
}
