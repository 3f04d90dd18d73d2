/* What a commander trains, when it fights, and what it knows. */
#include "games.h"

#define ENDS "'endings': [{'when': 'last_team_standing'}],"

/* Melee is by far the best buy, and archers need a building of their own. */
#define MELEE_AND_ARCHERS                                                            \
    "'peon': {'base': 'serf', 'builds': ['hall', 'farm', 'camp', 'range']},"         \
    "'camp': {'base': 'house', 'trains': ['brute']},"                                \
    "'range': {'base': 'house', 'trains': ['bowman']},"                              \
    "'brute': {'base': 'recruit', 'hp': 400,"                                        \
    "  'weapon': {'damage': 30, 'targets': {'without': ['air']}}},"                  \
    "'bowman': {'base': 'recruit', 'weapon': {'range': 7}},"                         \
    "'hawk': {'base': 'soldier', 'moves': 'air', 'stance': 'hold_fire', 'hp': 300}," \
    "'boat': {'base': 'soldier', 'moves': 'sea', 'stance': 'hold_fire', 'hp': 300}"

Test(commander_army, trains_what_can_hit_fliers_and_ships_once_it_has_seen_them)
{
    static const char *const ENEMIES[] = {"hawk", "boat"};
    for (size_t i = 0; i < COUNT_OF(ENEMIES); i++) {
        Scene *scene = scene_open(
            "{" VILLAGE MELEE_AND_ARCHERS "}, 'fog': true," TEAMS "%s, 'units': [" BLUE_BASE "]}",
            "'workers': 6, 'first_attack': 999",
            MAP(120, 24, {'~', 14, 0, 10, 5}, {'#', 60, 0, 2, 24}, {'~', 100, 0, 10, 5}));
        spawn_many(scene, ENEMIES[i], RED, 3, vec2(105, 2));
        scene_run(scene, 60);
        cr_assert_geq(count_finished(scene, BLUE, "brute"), 5);
        ASSERT_EQ(find_all(scene, BLUE, "range").count, 0);
        spawn_many(scene, ENEMIES[i], RED, 3, vec2(17, 3));
        PLAY_UNTIL(scene, 90, team_view(scene, RED).losses == 3);
        scene_close(scene);
    }
}

Test(commander_army, prefers_the_damage_that_the_enemy_does_not_resist)
{
    static const char *const KINDS[] = {"fire", "frost"};
    for (int resisted = 0; resisted < 2; resisted++) {
        Scene *scene = scene_open(
            "{" VILLAGE "'peon': {'base': 'serf', 'builds': ['farm', 'camp']},"
            "'camp': {'base': 'house', 'trains': ['fire', 'frost']},"
            "'fire': {'base': 'recruit', 'weapon': {'kind': 'fire'}},"
            "'frost': {'base': 'recruit', 'weapon': {'kind': 'frost'}},"
            "'golem': {'base': 'soldier', 'stance': 'hold_fire', 'resist': {'%s': 0.9}}}," TEAMS
            "%s, 'units': [" BLUE_BASE ", {'type': 'golem', 'team': 'red', 'count': 12,"
            "'area': [70, 5, 8, 8]}]}",
            KINDS[resisted], "'first_attack': 999", OPEN_MAP(80, 24));
        scene_run(scene, 70);
        cr_assert_gt(count_finished(scene, BLUE, KINDS[!resisted]),
                     2 * count_finished(scene, BLUE, KINDS[resisted]) + 2);
    }
}

/* A pond is nearer than the sea, and would be no use. */
Test(commander_army, crosses_water_with_whatever_can)
{
    static const char *const YARDS[] = {
        "'yard': {'base': 'house', 'trains': ['raider']}, 'raider': {'base': 'recruit', "
        "'moves': 'air', 'cost': 90}",
        "'yard': {'base': 'house', 'trains': ['raider']}, 'raider': {'base': 'recruit', "
        "'moves': 'sea', 'cost': 90, 'weapon': {'range': 8}}",
        "'yard': {'base': 'house', 'moves': 'sea', 'trains': ['raider']}, 'raider': {'base': "
        "'recruit', 'moves': 'sea', 'radius': 0.8, 'cost': 90, 'weapon': {'range': 8}}"};
    for (size_t i = 0; i < COUNT_OF(YARDS); i++) {
        Scene *scene = scene_open(
            "{" VILLAGE "'peon': {'base': 'serf', 'builds': ['farm', 'camp', 'yard']},"
            "'camp': {'base': 'house', 'trains': ['recruit']}, %s}, 'fog': true," ENDS TEAMS
            "%s, 'units': [" BLUE_BASE ", {'type': 'hall', 'team': 'red', 'at': [73.5, 5.5]}]}",
            YARDS[i], "'workers': 8", MAP(90, 24, {'~', 25, 0, 45, 24}, {'~', 14, 2, 6, 6}));
        cr_assert_eq(run_to_the_end(scene, 300).winners, sim_team_bit(BLUE));
        scene_close(scene);
    }
}

Test(commander_army, finds_a_hidden_base_beyond_a_winding_way_and_leaves_its_workers_at_home)
{
    Scene *scene =
        scene_open("{" VILLAGE CAMP "}, 'fog': true," ENDS TEAMS "%s, 'units': [" BLUE_BASE ","
                   "{'type': 'hall', 'team': 'red', 'at': [30.5, 3.5]},"
                   "{'type': 'farm', 'team': 'red', 'at': [3, 57]},"
                   "{'type': 'farm', 'team': 'red', 'at': [77, 57]}]}",
                   "'workers': 6", MAP(80, 60, {'#', 25, 0, 2, 50}, {'#', 25, 12, 45, 2}));
    cr_assert_eq(run_to_the_end(scene, 400).winners, sim_team_bit(BLUE));
    Found peons = find_all(scene, BLUE, "peon");
    for (uint32_t i = 0; i < peons.count; i++) {
        ASSERT_EQ(scene_count_events(scene, SIM_EVENT_SWING, peons.units[i].id), 0);
    }
}

Test(commander_army, calls_an_attack_back_to_defend_its_base)
{
    Scene *scene =
        scene_open("{" VILLAGE CAMP "}," TEAMS "%s, 'units': [" BLUE_BASE ","
                   "{'name': 'far', 'type': 'hall', 'team': 'red', 'at': [190.5, 9.5]}]}",
                   "'workers': 6, 'attack_size': 12", OPEN_MAP(200, 24));
    PLAY_UNTIL(scene, 90,
               count_finished(scene, BLUE, "recruit") &&
                   find_all(scene, BLUE, "recruit").units[0].position.x > 55);
    spawn_many(scene, "soldier", RED, 8, vec2(3, 12));
    PLAY_UNTIL(scene, 40, team_view(scene, RED).losses == 8);
    ASSERT_EQ(hp_of(scene, "far"), 600);
    cr_assert_gt(hp_of(scene, "hall"), 0);
}

Test(commander_army, when_hard_turns_back_from_a_lost_fight)
{
    uint32_t losses[2];
    for (int hard = 0; hard <= 1; hard++) {
        Scene *scene = scene_open(
            "{'tick_rate': 10, 'fog': true, 'map': {'size': [120, 12]}, 'types': {'guard': {'base':"
            "'soldier', 'stance': 'hold_ground'}}, 'teams': [{'name': 'blue', 'income': 1,"
            "'builds': [], 'commander': {'difficulty': '%s', 'trains': ['soldier']}},"
            "{'name': 'red'}], 'units': [{'type': 'barracks', 'team': 'blue', 'at': [3.5, 6.5]},"
            "{'type': 'soldier', 'team': 'blue', 'count': 12, 'area': [8, 2, 6, 8]},"
            "{'type': 'guard', 'team': 'red', 'count': 60, 'area': [90, 0, 6, 12]}]}",
            hard ? "hard" : "normal");
        scene_run(scene, 50);
        losses[hard] = team_view(scene, BLUE).losses;
    }
    cr_assert(losses[0] >= 10 && losses[1] <= 4, "lost %u and %u", losses[0], losses[1]);
}

static bool sees_anything_of(const Scene *scene, SimTeamId team)
{
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        if (sim_unit_view(scene->world, slot, &unit) && unit.team == team &&
            sim_team_sees_unit(scene->world, BLUE, slot)) {
            return true;
        }
    }
    return false;
}

/* To within a cell, as any order to a place under a hidden building ends beside that building. */
Test(commander_army, plays_the_same_whatever_the_fog_hides_until_it_sees_it)
{
    Scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = scene_open(
            "{" VILLAGE MELEE_AND_ARCHERS "}, 'fog': true," TEAMS "%s, 'units': [" BLUE_BASE ","
            "{'type': '%s', 'team': 'red', 'at': [%s]}, {'type': '%s', 'team': 'red', 'count': 9,"
            "'at': [%s]}]}",
            "'difficulty': 'hard'", OPEN_MAP(120, 100), i ? "hall" : "camp", i ? "115, 3" : "3, 96",
            i ? "hawk" : "dummy", i ? "110, 3" : "8, 96");
    }
    float farthest = 0;
    while (!sees_anything_of(scenes[0], RED) && !sees_anything_of(scenes[1], RED)) {
        cr_assert_lt(now(scenes[0]), 3000, "it never found either");
        scene_tick(scenes[0]);
        scene_tick(scenes[1]);
        ASSERT_EQ(sim_slot_end(scenes[0]->world), sim_slot_end(scenes[1]->world));
        for (SimSlot slot = 1; slot < sim_slot_end(scenes[0]->world); slot++) {
            SimUnitView a, b;
            if (sim_unit_view(scenes[0]->world, slot, &a) && a.team == BLUE) {
                if (!sim_unit_view(scenes[1]->world, slot, &b) || a.type != b.type ||
                    vec2_distance(a.position, b.position) > 1) {
                    cr_assert_fail("slot %u differs at tick %u", slot, now(scenes[0]));
                }
                farthest = float_max(farthest, a.position.x + a.position.y);
            }
        }
    }
    cr_assert_gt(farthest, 170, "it looked on the far side first");
}
