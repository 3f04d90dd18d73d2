/* Each demo is played to a win and to a loss from the first seat, with a player's commands. */
#include "support/player.h"

enum {
    MOST_UNITS = 6000,
    ATTEMPTS = 4
};

/* Called twice a second. It may queue commands. */
typedef void Player(Scene *scene, double seconds);

static Scene *open_demo(const char *name)
{
    Scene *scene = scene_load(name, NULL);
    size_t warnings;
    scenario_warnings(scene->scenario, &warnings);
    cr_assert_eq(warnings, 0);
    return scene;
}

static SimResult play_after(int delay, const char *demo, Player *player)
{
    Scene *scene = open_demo(demo);
    for (uint32_t seat = 1;
         seat <= u32_min(sim_defs(scene->world)->teams[BLUE].seats, player ? 2 : 1); seat++) {
        set_seat(scene, BLUE, (SimSeat)seat, true);
    }
    scene_run(scene, delay);
    for (int turn = 0; turn < 1200 && !sim_result(scene->world).over; turn++) {
        scene->events.count = 0;
        if (player) {
            player(scene, turn / 2.0);
        }
        scene_run(scene, 0.5);
    }
    SimResult result = sim_result(scene->world);
    scene_close(scene);
    return result;
}

/* These players are crude and timing matters, so each may start again, a second later each time. */
static void play(const char *demo, Player *player, SimTeamId winner, const char *reason)
{
    SimResult result = play_after(0, demo, player);
    for (int delay = 1; delay < ATTEMPTS && result.winners != sim_team_bit(winner); delay++) {
        result = play_after(delay, demo, player);
    }
    cr_assert_eq(result.winners, sim_team_bit(winner), "%s at tick %u", result.reason, result.tick);
    cr_assert_str_eq(result.reason, reason);
}

/* Queues a command for all of blue's living units of a type. The ids last for a few more calls. */
static void command_all(Scene *scene, const char *type, SimCommand command)
{
    static SimUnitView units[MOST_UNITS];
    static SimUnitId lists[8][MOST_UNITS];
    static size_t calls;
    SimUnitId *ids = lists[calls++ % COUNT_OF(lists)];
    SimTypeId wanted = type_id(scene, type);
    size_t count = scene_units(scene, NULL, units, MOST_UNITS);
    for (size_t i = 0; i < count; i++) {
        if (units[i].team == BLUE && units[i].type == wanted && !units[i].dead) {
            ids[command.unit_count++] = units[i].id;
        }
    }
    command.units = ids;
    ARRAY_PUSH(&scene->commands, command);
}

static SimCommand toward(SimCommandKind kind, float x, float y)
{
    SimCommand command = from_blue(kind);
    command.point = vec2(x, y);
    return command;
}

static SimCommand attack(SimUnitId target)
{
    SimCommand command = from_blue(SIM_COMMAND_ATTACK);
    command.target = target;
    return command;
}

/* The nearest living enemy in sight, of a name or of any for NULL. Its id is zero for none. */
static SimUnitView nearest_enemy(const Scene *scene, const char *name, Vec2 from)
{
    static SimUnitView units[MOST_UNITS];
    SimUnitView nearest = {.position = {1e9f, 1e9f}};
    for (size_t i = scene_units(scene, name, units, MOST_UNITS); i-- > 0;) {
        if (units[i].team != BLUE && !units[i].dead &&
            sim_team_sees_unit(scene->world, BLUE, sim_unit_slot(scene->world, units[i].id)) &&
            vec2_distance(units[i].position, from) < vec2_distance(nearest.position, from)) {
            nearest = units[i];
        }
    }
    return nearest;
}

static void command_army(Scene *scene, SimCommand command)
{
    static const char *const types[] = {"soldier", "archer", "mortar", "lancer"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        command_all(scene, types[i], command);
    }
}

static void build_at(Scene *scene, const char *type, Vec2 at)
{
    SimCommand command = toward(SIM_COMMAND_BUILD, at.x, at.y);
    command.type = type_id(scene, type);
    ARRAY_PUSH(&scene->commands, command);
}

/* Red's player sends its army into a corner, and blue marches on its keep. */
static void march_on_the_keep(Scene *scene, double seconds)
{
    if (seconds == 0) {
        static SimUnitView units[MOST_UNITS];
        static SimUnitId ids[MOST_UNITS];
        set_seat(scene, RED, 1, true);
        SimCommand away = toward(SIM_COMMAND_MOVE, 210, 18);
        away.team = RED;
        away.units = ids;
        for (size_t i = scene_units(scene, NULL, units, MOST_UNITS); i-- > 0;) {
            ids[away.unit_count] = units[i].id;
            away.unit_count += units[i].team == RED;
        }
        ARRAY_PUSH(&scene->commands, away);
    }
    if (seconds == 10) {
        command_army(scene, toward(SIM_COMMAND_ATTACK_MOVE, 212, 68));
    }
}

static void desert(Scene *scene, double seconds)
{
    if (seconds == 0) {
        command_army(scene, toward(SIM_COMMAND_MOVE, 14, 108));
    }
}

Test(demos, battle_is_won_by_razing_a_keep_whose_army_is_away)
{
#ifndef NDEBUG
    cr_skip_test("minutes of battle take too long in a build that is not optimised for speed");
#endif
    play("battle", march_on_the_keep, BLUE, "unit_dies");
}

Test(demos, battle_is_lost_to_the_commander_by_an_army_that_deserts)
{
    play("battle", desert, RED, "unit_dies");
}

/* Cracks the chests in turn, and never stops to fight: it hides, and draws the guards off. */
static void burgle(Scene *scene, double seconds)
{
    static const Vec2 chests[] = {{51.5f, 7.5f}, {52.5f, 18.5f}, {51.5f, 30.5f}};
    Vec2 next = seconds < 4.5 ? vec2(11, 4.5f) : chests[team_view(scene, BLUE).gold / 100];
    SimUnitView chest = nearest_enemy(scene, "chest", next);
    if (stacks_on(scene, "sentry", "alert") && hp_of(scene, "thief") < 160) {
        command_all(scene, "thief", cast_of(scene, "cloak", next));
    }
    if (stacks_on(scene, "thief", "cloak")) {
        command_all(scene, "thief",
                    cast_of(scene, "throw_stone", vec2_add(place_of(scene, "thief"), vec2(-8, 0))));
    }
    command_all(scene, "thief",
                vec2_equal(chest.position, next) ? attack(chest.id)
                                                 : toward(SIM_COMMAND_MOVE, next.x, next.y));
}

static void stand_in_the_hall(Scene *scene, double seconds)
{
    if (seconds == 0) {
        command_all(scene, "thief", toward(SIM_COMMAND_MOVE, 33, 15));
    }
}

Test(demos, guards_is_won_by_cracking_the_chests)
{
    play("guards", burgle, BLUE, "unit_dies");
}

Test(demos, guards_is_lost_to_a_patrol_or_to_the_dawn)
{
    play("guards", stand_in_the_hall, RED, "unit_dies");
    play("guards", NULL, RED, "time_limit");
}

/* The first champion gathers gems and spends its levels; the second is played for. */
static void fight_and_gather(Scene *scene, double seconds)
{
    static const char *const UPGRADES[] = {"take_might", "take_haste",
                                           "take_vigour"}; /* one is offered */
    if (seconds == 0) {
        set_seat(scene, BLUE, 2, false);
    }
    Vec2 from = count_of(scene, "champion") ? place_of(scene, "champion") : vec2(21, 17);
    SimUnitView nearest = nearest_enemy(scene, NULL, from);
    bool is_loot =
        nearest.type == type_id(scene, "gem") || nearest.type == type_id(scene, "potion");
    if (is_loot) {
        command_all(scene, "champion",
                    toward(SIM_COMMAND_MOVE, nearest.position.x, nearest.position.y));
    } else if (vec2_distance(nearest.position, from) < 3) {
        command_all(scene, "champion", cast_of(scene, "nova", from));
    } else {
        command_all(scene, "champion",
                    nearest.id ? attack(nearest.id) : toward(SIM_COMMAND_MOVE, 21, 17));
    }
    command_all(scene, "champion", cast_of(scene, UPGRADES[(int)(2 * seconds) % 3], from));
}

Test(demos, brawl_is_won_by_fighting_and_lost_by_standing)
{
    play("brawl", fight_and_gather, BLUE, "waves_survived");
    play("brawl", NULL, RED, "lives");
}

/* Builds the next thing on its list whenever there is gold for it. */
static void build_up(Scene *scene, double seconds)
{
    if (seconds == 10) {
        command_all(scene, "horn", cast_of(scene, "call_wave", vec2(0, 0)));
    }
    static const struct {
        const char *type;
        Vec2 at;
    } plan[] = {
        {"tower", {40.5f, 15.5f}},    {"tower", {40.5f, 17.5f}},    {"tower", {41.5f, 18.5f}},
        {"tower", {39.5f, 11.5f}},    {"tower", {40.5f, 12.5f}},    {"cannon", {41, 14}},
        {"frost", {42.5f, 19.5f}},    {"venom", {41.5f, 20.5f}},    {"cannon", {39, 20}},
        {"ballista", {38.5f, 15.5f}}, {"cannon", {36, 11}},         {"ballista", {36.5f, 15.5f}},
        {"cannon", {37, 22}},         {"ballista", {35.5f, 19.5f}}, {"ballista", {39.5f, 13.5f}},
        {"ballista", {37.5f, 19.5f}}, {"cannon", {40, 10}},         {"ballista", {34.5f, 15.5f}},
        {"ballista", {39.5f, 16.5f}}, {"ballista", {43.5f, 15.5f}},
    };
    uint32_t built = team_view(scene, BLUE).alive - 1;
    if (built == 12) {
        command_all(scene, "tower", cast_of(scene, "upgrade_tower", vec2(0, 0)));
    }
    if (built < COUNT_OF(plan)) {
        build_at(scene, plan[built].type, plan[built].at);
    }
}

Test(demos, towers_is_won_by_building_and_lost_by_saving)
{
    play("towers", build_up, BLUE, "waves_survived");
    play("towers", NULL, RED, "lives");
}

/* Fights whatever is near, and otherwise makes for the next nest, cutting through to the last. */
static void burn_the_nests(Scene *scene, double seconds)
{
    (void)seconds;
    Vec2 ranger = scene_unit(scene, "ranger").position;
    SimUnitView enemy = nearest_enemy(scene, NULL, ranger);
    SimUnitView nest = nearest_enemy(scene, "nest", ranger);
    if (vec2_distance(enemy.position, ranger) > 2.5f ||
        (vec2_distance(nest.position, ranger) < 4 &&
         vec2_distance(enemy.position, ranger) > 1.1f)) {
        enemy = nest;
    }
    Vec2 ahead = vec2_add(ranger, vec2_direction(vec2_sub(enemy.position, ranger), vec2(1, 0)));
    Cell cell = cells_at(sim_cells(scene->world), (int)ahead.x, (int)ahead.y);
    bool cut = cell_kind(cell) == CELL_OBSTACLE && vec2_distance(enemy.position, ranger) > 2.5f;
    command_all(scene, "ranger",
                cut ? toward(SIM_COMMAND_ATTACK_CELL, ahead.x, ahead.y) : attack(enemy.id));
}

Test(demos, hoppers_is_won_by_burning_the_nests_and_lost_by_standing)
{
    play("hoppers", burn_the_nests, BLUE, "unit_dies");
    play("hoppers", NULL, RED, "unit_dies");
}
