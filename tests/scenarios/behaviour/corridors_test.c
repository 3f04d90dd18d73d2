/* Units that meet where there is no room to pass. */
#include "fight.h"

#define CORRIDOR              \
    "'.....##########.....'," \
    "'....................'," \
    "'.....##########.....'"

static Scene *plugged_against(const char *types)
{
    Scene *scene = FIGHT(.rows = CORRIDOR, .types = types,
                         .units = BLUE(a, raider, 1.5, 1.5) RED(plug, dummy, 9.5, 1.5)
                             RED(prize, post, 18.5, 1.5));
    order_plain(scene, "plug", SIM_COMMAND_HOLD, 0);
    order_at(scene, "a", SIM_COMMAND_ATTACK, "prize");
    return scene;
}

Test(corridors, an_ordered_attack_cuts_through_an_enemy_in_the_way)
{
    static const char *const raiders[] = {
        "'raider':{'base':'soldier'}",
        "'raider':{'base':'brawler','weapon':{'range':0.5}}",
        "'raider':{'base':'knight','weapon':{'damage':20}}",
        "'raider':{'base':'hopper','hop':'shortest'}",
    };
    for (size_t i = 0; i < sizeof raiders / sizeof *raiders; i++) {
        Scene *scene = plugged_against(raiders[i]);
        RUN_UNTIL(scene, 30, hp_of(scene, "prize") < 100000);
        ASSERT_EQ(count_of(scene, "plug"), 0);
        scene_close(scene);
    }
}

Test(corridors, one_that_picks_no_fights_spares_an_enemy_in_the_way)
{
    static const char *const raiders[] = {
        "'raider':{'base':'soldier','stance':'hold_fire'}",
        "'raider':{'base':'hero'}",
    };
    for (size_t i = 0; i < sizeof raiders / sizeof *raiders; i++) {
        Scene *scene = plugged_against(raiders[i]);
        RUN_WHILE(scene, 8, hp_of(scene, "plug") == 100);
        scene_close(scene);
    }
}

Test(corridors, an_ordered_attack_spares_an_enemy_that_it_can_walk_round)
{
    Scene *scene = FIGHT(.units = BLUE(a, soldier, 1.5, 9.5) RED(bystander, post, 9.5, 9.5)
                             RED(prize, post, 18.5, 9.5));
    order_at(scene, "a", SIM_COMMAND_ATTACK, "prize");
    RUN_UNTIL(scene, 10, hp_of(scene, "prize") < 100000);
    ASSERT_EQ(hp_of(scene, "bystander"), 100000);
    scene_close(scene);
}

Test(corridors, allied_hoppers_pass_without_sharing_a_cell)
{
    Scene *scene = FIGHT(.rows = CORRIDOR, .types = "'quick':{'base':'hopper','speed':3}",
                         .units = BLUE(a, hopper, 1.5, 1.5) BLUE(b, quick, 18.5, 1.5));
    order_to(scene, "a", SIM_COMMAND_MOVE, 18.5f, 1.5f);
    order_to(scene, "b", SIM_COMMAND_MOVE, 1.5f, 1.5f);
    RUN_WHILE(scene, 12, (int)place_of(scene, "a").x != (int)place_of(scene, "b").x);
    ASSERT_EQ(place_of(scene, "a").x, 18.5);
    ASSERT_EQ(place_of(scene, "b").x, 1.5);
    scene_close(scene);
}
