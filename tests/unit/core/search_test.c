#include "support/scene.h"
#include "world.h"

#include <criterion/criterion.h>

static float add_slot(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    *(uint64_t *)context += hash_mix(0, slot);
    return limit;
}

static uint64_t look_at_everyone(const SimWorld *world, CrowdSearch search)
{
    uint64_t sum = 0;
    for (SimSlot slot = 1; slot < world->core.slot_end; slot++) {
        float distance_squared =
            vec2_distance_squared(world->crowd.bodies[slot].position, search.centre);
        if (world->core.units[slot].life == LIFE_ALIVE &&
            (search.teams & sim_team_bit(world->core.units[slot].team)) &&
            distance_squared <= search.radius * search.radius) {
            add_slot(&sum, slot, 0, 0);
        }
    }
    return sum;
}

static void assert_finds_all(const SimWorld *world, uint64_t round)
{
    CrowdSearch search = {
        .centre = {61 * hash_fraction(hash_mix(round, 1)), 45 * hash_fraction(hash_mix(round, 2))},
        .radius = (round % 50 ? 9 : 90) * hash_fraction(hash_mix(round, 3)),
        .teams = 1 + round % 3,
    };
    uint64_t sum = 0;
    crowd_search(&world->crowd, search, add_slot, &sum);
    cr_assert_eq(sum, look_at_everyone(world, search), "round %d", (int)round);
}

Test(search, finds_exactly_the_living_in_range_while_they_move_and_die)
{
    Scene *scene =
        scene_open("{'map': {'size': [61, 45]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
                   "'types': {'frail': {'base': 'soldier', 'hp': 20}}, 'units': ["
                   "{'type': 'frail', 'team': 'a', 'count': 300, 'area': [0, 0, 28, 45]},"
                   "{'type': 'frail', 'team': 'b', 'count': 300, 'area': [33, 0, 28, 45]}]}");
    for (uint64_t round = 0; round < 3000; round++) {
        if (round % 10 == 0) {
            scene_tick(scene);
        }
        assert_finds_all(scene->world, round);
    }
    cr_assert_gt(scene_count_events(scene, SIM_EVENT_REMOVE, 0), 100);
}

/* A move lists those who leave their rows, and the rules may move or remove them before the sort.
 */
Test(search, finds_those_who_are_displaced_just_after_leaving_a_row)
{
    Scene *scene =
        scene_open("{'map': {'size': [61, 45]}, 'teams': [{'name': 'a'}], 'units': ["
                   "{'type': 'dummy', 'team': 'a', 'count': 300, 'area': [0, 0, 61, 20]}]}");
    SimWorld *world = scene->world;
    for (uint64_t round = 0; round < 100; round++) {
        EACH_LIVING_UNIT (slot, &world->core) {
            travel_steer(&world->travel, slot, vec2(0, round % 10 < 5 ? 0.9f : -0.9f));
        }
        crowd_move(&world->crowd);
        SimSlot moved = 1 + (SimSlot)round, removed = 300 - (SimSlot)round;
        crowd_teleport(&world->crowd, moved, vec2(30.5f, 1 + (float)(round % 40)));
        unit_remove(&world->lifecycle, removed);
        crowd_sort(&world->crowd);
        for (uint64_t i = 0; i < 50; i++) {
            assert_finds_all(world, 50 * round + i);
        }
    }
}
