#include "support/scene.h"
#include "world.h"

#include <criterion/criterion.h>
#include <string.h>

static Scene *empty_field(const char *fog)
{
    return scene_open("{'map': {'size': [64, 64]}, 'teams': [{'name': 'a'}], 'fog': %s}", fog);
}

static SimSlot spawn(SimWorld *world)
{
    SimTypeId dummy = 0;
    while (strcmp(world->defs->types[dummy].name, "dummy") != 0) {
        dummy++;
    }
    return unit_spawn(&world->lifecycle,
                      &(SimSpawn){.at = {5, 5}, .type = dummy, .against = SIM_NO_TEAM});
}

static int by_value(const void *a, const void *b)
{
    SimUnitId left = *(const SimUnitId *)a, right = *(const SimUnitId *)b;
    return (left > right) - (left < right);
}

Test(ids, none_comes_twice_even_when_a_slot_wears_out)
{
    enum {
        LIVES = 5000
    };
    static SimUnitId ids[LIVES];
    for (int fog = 0; fog < 2; fog++) {
        SimWorld *world = empty_field(fog ? "true" : "false")->world;
        for (int i = 0; i < LIVES; i++) {
            SimSlot slot = spawn(world);
            ids[i] = unit_id(&world->core, world->core.units[slot].ref);
            cr_assert_eq(sim_unit_slot(world, ids[i]), slot);
            unit_remove(&world->lifecycle, slot);
            cr_assert_eq(sim_unit_slot(world, ids[i]), 0);
        }
        cr_assert_eq(sim_slot_end(world), 4);
        qsort(ids, LIVES, sizeof *ids, by_value);
        cr_assert(ids[0] > 0 && ids[LIVES - 1] <= INT32_MAX);
        for (int i = 1; i < LIVES; i++) {
            cr_assert_neq(ids[i - 1], ids[i]);
        }
    }
}

Test(ids, under_fog_they_show_no_order_and_depend_on_the_secret)
{
    SimWorld *world = empty_field("true")->world;
    int rises = 0, shared = 0;
    for (UnitRef ref = 1; ref <= 1000; ref++) {
        world->core.id_secret = 1;
        SimUnitId id = unit_id(&world->core, ref);
        rises += unit_id(&world->core, ref + 1) > id;
        world->core.id_secret = 2;
        shared += unit_id(&world->core, ref) == id;
    }
    cr_assert(rises > 450 && rises < 550);
    cr_assert_eq(shared, 0);
}
