/* Shared searches, tiles and slower polls begin only in large matches, and must not cost a bit. */
#include "scenes/cliffs.h"
#include "scenes/random.h"
#include "sim/state.h"
#include "support/units.h"

#include <stdio.h>

/* Backward, and with each task on another worker than the last, so that little is shared. */
static void run_scattered(void *context, ExecutorTask *task, void *argument, uint32_t count)
{
    (void)context;
    while (count-- > 0) {
        task(argument, count, count % 3);
    }
}

static void assert_repeatable(BenchScene source, const char *name, uint32_t ticks)
{
    static const Executor scattered = {.run = run_scattered, .workers = 3};
    Scene *plain = scene_open("%s", source.text.data), *other = scene_open("%s", source.text.data);
    scene_free(&source);
    other->executor = &scattered;
    while (now(plain) < ticks) {
        scene_tick(plain);
        scene_tick(other);
        if (now(plain) % 13 == 0) {
            cr_assert_eq(sim_world_hash(plain->world), sim_world_hash(other->world),
                         "%s, at tick %u", name, now(plain));
            save_and_load(other);
        }
    }
    scene_close(plain);
    scene_close(other);
}

Test(repeatable, scenes_that_share_work_give_the_same_bits_however_it_is_shared)
{
    assert_repeatable(scene_horde(2100), "horde", 40);
    assert_repeatable(scene_hunt(4200), "hunt", 27);
    assert_repeatable(scene_river(2100), "river", 27);
    assert_repeatable(scene_heaps(1100), "heaps", 13);
    assert_repeatable(scene_herds(2100), "herds", 40);
    assert_repeatable(scene_volleys(2100), "volleys", 66);
    assert_repeatable(scene_lanes(2000), "lanes", 40);
    assert_repeatable(scene_random(12, 2100), "hoppers with far to go", 40);
    assert_repeatable(scene_random(28, 2100), "casters who pick the weakest", 27);
}

Test(repeatable, so_do_generated_ones)
{
    const char *wanted = getenv("MUSTER_TEST_SEEDS");
    for (long seed = 1; seed <= (wanted ? atol(wanted) : 6); seed++) {
        char name[32];
        snprintf(name, sizeof name, "random-%ld", seed);
        assert_repeatable(scene_random((uint64_t)seed, 2100), name, 40);
    }
}
