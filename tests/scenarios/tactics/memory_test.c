/* Under fog, teams remember the buildings that they have seen. */
#include "layout.h"

#include "sim/fog.h"

#define TYPES                                                                \
    "'scout':{'base':'dummy','sight':14},'hut':{'base':'barracks','hp':50}," \
    "'gun':{'base':'mortar','sight':8,'weapon':{'range':20,'damage':5}}"

static Scene *scouted_huts(int variant, const char *attacker)
{
    layout_begin(variant, TYPES);
    place("blue", "attacker", attacker, 5, 30);
    place("blue", "scout", "scout", 45, 30);
    place("red", "first", "hut", 45.5f, 20.5f + (float)variant);
    place("red", "second", "hut", 45.5f, 40.5f);
    place("red", "unseen", "hut", 5.5f, 60.5f);
    Scene *scene = layout_open("'fog':true");
    send_to_point(scene, "scout", SIM_COMMAND_MOVE, 60, 1);
    scene_run(scene, 8);
    return scene;
}

static bool accepts_attack(Scene *scene, SimUnitId target, bool queue)
{
    SimUnitId attacker = id_of(scene, "attacker");
    size_t refusals = scene_count_events(scene, SIM_EVENT_REFUSED, 0);
    SimCommand attack = sim_command(SIM_COMMAND_ATTACK);
    attack.team = 0;
    attack.seat = 1;
    attack.units = &attacker;
    attack.unit_count = 1;
    attack.target = target;
    attack.queue = queue;
    ARRAY_PUSH(&scene->commands, attack);
    scene_tick(scene);
    return scene_count_events(scene, SIM_EVENT_REFUSED, 0) == refusals;
}

static size_t remembered(const Scene *scene)
{
    return sim_team_remembered(scene->world, 0, NULL, 0);
}

Test(memory, attacks_on_buildings_out_of_sight_hold_across_a_save)
{
    EACH_VARIANT (variant) {
        Scene *scene = scouted_huts(variant, "soldier");
        ASSERT_EQ(remembered(scene), 2);
        cr_expect_not(accepts_attack(scene, id_of(scene, "unseen"), false));
        cr_expect(accepts_attack(scene, id_of(scene, "first"), false));
        cr_expect(accepts_attack(scene, id_of(scene, "second"), true));
        save_and_load(scene);
        RUN_UNTIL(scene, 30, count_of(scene, "first") + count_of(scene, "second") == 0);
        ASSERT_EQ(remembered(scene), 0);
    }
}

Test(memory, artillery_shells_a_remembered_building_from_its_range)
{
    EACH_VARIANT (variant) {
        Scene *scene = scouted_huts(variant, "gun");
        cr_expect(accepts_attack(scene, id_of(scene, "second"), false));
        RUN_UNTIL(scene, 30, count_of(scene, "second") == 0);
        scene_run(scene, 3);
        cr_expect_gt(vec2_distance(place_of(scene, "attacker"), turned(45.5f, 40.5f)), 20);
        ASSERT_STATE(scene, "attacker", "idle");
    }
}

Test(memory, what_befalls_a_building_out_of_sight_is_learnt_only_by_going_there)
{
    Scene *scene = scouted_huts(0, "soldier");
    SimUnitId fallen = id_of(scene, "first");
    order_plain(scene, "first", SIM_COMMAND_DAMAGE, 50);
    order_plain(scene, "second", SIM_COMMAND_DAMAGE, 10);
    scene_run(scene, 2);
    SimRememberedBuilding buildings[2];
    cr_assert_eq(sim_team_remembered(scene->world, 0, buildings, 2), 2);
    cr_expect(buildings[0].id == fallen && buildings[0].hp == 50 && buildings[1].hp == 50);

    cr_expect(accepts_attack(scene, fallen, false));
    RUN_WHILE(scene, 5, is_in(scene, "attacker", "attack"));
    RUN_UNTIL(scene, 3, is_in(scene, "attacker", "idle"));
    ASSERT_EQ(remembered(scene), 1);
    cr_expect_not(accepts_attack(scene, fallen, false));
}
