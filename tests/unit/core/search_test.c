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
        CrowdSearch search = {
            .centre = {61 * hash_fraction(hash_mix(round, 1)),
                       45 * hash_fraction(hash_mix(round, 2))},
            .radius = (round % 50 ? 9 : 90) * hash_fraction(hash_mix(round, 3)),
            .teams = 1 + round % 3,
        };
        uint64_t sum = 0;
        crowd_search(&scene->world->crowd, search, add_slot, &sum);
        cr_assert_eq(sum, look_at_everyone(scene->world, search), "round %d", (int)round);
    }
    cr_assert_gt(scene_count_events(scene, SIM_EVENT_REMOVE, 0), 100);
}
