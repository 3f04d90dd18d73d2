/* Each demo is played to a win and to a loss from the first seat, with a player's commands alone. */
#include "table.h"

enum {
    MOST_UNITS = 6000
};

/* Called twice a second. It may queue commands. */
typedef void Player(Scene *scene, double seconds);

static Scene *open_demo(const char *name)
{
    Scene *scene = scene_open("{'map': {'size': [1, 1]}, 'teams': [{'name': 'none'}]}");
    sim_world_destroy(scene->world);
    scenario_free(scene->scenario);
    Error err;
    scene->scenario = scenario_load(name, NULL, &err);
    cr_assert_not_null(scene->scenario, "%s", err.text);
    scene->world = sim_world_create(scenario_defs(scene->scenario), 0, &err);
    cr_assert_not_null(scene->world, "%s", err.text);
    size_t warnings;
    scenario_warnings(scene->scenario, &warnings);
    cr_assert_eq(warnings, 0);
    return scene;
}

static void play(const char *demo, Player *player, SimTeamId winner, const char *reason)
{
    Scene *scene = open_demo(demo);
    for (SimSeat seat = 1; seat <= sim_defs(scene->world)->teams[BLUE].seats; seat++) {
        set_seat(scene, BLUE, seat, true);
    }
    for (int turn = 0; turn < 1200 && !sim_result(scene->world).over; turn++) {
        scene->events.count = 0;
        if (player) {
            player(scene, turn / 2.0);
        }
        scene_run(scene, 0.5);
    }
    SimResult result = sim_result(scene->world);
    cr_log_warn("%s %s %x at %u: alive %u %u lives %d gold %d hp %d", demo, result.reason, result.winners, result.tick/30, standing(scene,0).alive, standing(scene,1).alive, standing(scene,0).lives, standing(scene,0).gold, standing(scene,0).alive ? scene_unit(scene,NULL).hp : 0);
    cr_assert_eq(result.winners, sim_team_bit(winner), "%s at tick %u", result.reason, result.tick);
    cr_assert_str_eq(result.reason, reason);
}

/* Queues a command for all of blue's living units of a type. The ids last for a few more calls. */
static void command_all(Scene *scene, const char *type, SimCommand command)
{
    static SimUnitView units[MOST_UNITS];
    static SimUnitId lists[8][MOST_UNITS];
    SimUnitId *ids = lists[scene->commands.count % COUNT_OF(lists)];
    SimTypeId wanted = type_id(scene, type);
    size_t count = scene_units(scene, NULL, units, MOST_UNITS);
    for (size_t i = 0; i < count; i++) {
        if (units[i].team == BLUE && units[i].type == wanted) {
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

static SimCommand queued(SimCommand command)
{
    command.queue = true;
    return command;
}

static SimCommand attack(SimUnitId target)
{
    SimCommand command = from_blue(SIM_COMMAND_ATTACK);
    command.target = target;
    return command;
}

/* The nearest living enemy in sight, of a name or of any for NULL. Its id is zero if there is none. */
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

/* The foot soldiers hold the middle ford, while the lancers ride round by the others. */
static void raid_the_keep(Scene *scene, double seconds)
{
    if (seconds == 0) {
        command_all(scene, "lancer", toward(SIM_COMMAND_MOVE, 70, 18));
    } else if (seconds == 22) {
        command_all(scene, "lancer", toward(SIM_COMMAND_MOVE, 205, 28));
        command_all(scene, "lancer", queued(attack(nearest_enemy(scene, "keep", vec2(0, 0)).id)));
    }
}

/* Everyone goes off to a corner and leaves the gate open. */
static void desert(Scene *scene, double seconds)
{
    static const char *const types[] = {"soldier", "archer", "mortar", "lancer"};
    for (size_t i = 0; i < COUNT_OF(types) && seconds == 0; i++) {
        SimCommand stance = from_blue(SIM_COMMAND_STANCE);
        stance.value = SIM_STANCE_HOLD_FIRE;
        command_all(scene, types[i], stance);
    }
}

Test(demos, battle_is_won_by_a_raid)
{
    play("battle", raid_the_keep, BLUE, "unit_dies");
}

Test(demos, battle_is_lost_to_the_commander_by_an_army_that_will_not_fight)
{
    play("battle", desert, RED, "unit_dies");
}

/* Cracks the chests in turn, and runs a lap of the room whenever a guard comes close. */
static void burgle(Scene *scene, double seconds)
{
    (void)seconds;
    static const Vec2 chests[] = {{51.5f, 7.5f}, {52.5f, 18.5f}, {51.5f, 30.5f}};
    Vec2 thief = scene_unit(scene, "thief").position;
    Vec2 next = chests[standing(scene, BLUE).gold / 100];
    SimUnitView chest = nearest_enemy(scene, "chest", next);
    (void)thief;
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

/* The first champion fights; the second gets up from its seat and is played for. */
static void fight_the_nearest(Scene *scene, double seconds)
{
    if (seconds == 0) {
        set_seat(scene, BLUE, 2, false);
    }
    SimUnitId enemy = nearest_enemy(scene, NULL, scene_unit(scene, "champion").position).id;
    command_all(scene, "champion", enemy ? attack(enemy) : toward(SIM_COMMAND_MOVE, 21, 17));
}

Test(demos, brawl_is_won_by_fighting_and_lost_by_standing)
{
    play("brawl", fight_the_nearest, BLUE, "waves_survived");
    play("brawl", NULL, RED, "unit_dies");
}

/* Builds the next thing on its list whenever there is gold for it. */
static void build_up(Scene *scene, double seconds)
{
    (void)seconds;
    static const struct {
        const char *type;
        Vec2 at;
    } plan[] = {
        {"tower", {40.5f, 15.5f}},    {"tower", {40.5f, 17.5f}},    {"tower", {41.5f, 18.5f}},
        {"tower", {39.5f, 11.5f}},    {"tower", {40.5f, 12.5f}},    {"cannon", {41, 14}},
        {"tower", {42.5f, 19.5f}},    {"tower", {41.5f, 20.5f}},    {"cannon", {39, 20}},
        {"ballista", {38.5f, 15.5f}}, {"cannon", {36, 11}},         {"ballista", {36.5f, 15.5f}},
        {"cannon", {37, 22}},         {"ballista", {35.5f, 19.5f}}, {"ballista", {39.5f, 13.5f}},
        {"ballista", {37.5f, 19.5f}}, {"cannon", {40, 10}},         {"ballista", {34.5f, 15.5f}},
        {"ballista", {39.5f, 16.5f}}, {"ballista", {43.5f, 15.5f}},
    };
    uint32_t built = standing(scene, BLUE).alive;
    if (built < COUNT_OF(plan)) {
        SimCommand command = toward(SIM_COMMAND_BUILD, plan[built].at.x, plan[built].at.y);
        command.type = type_id(scene, plan[built].type);
        ARRAY_PUSH(&scene->commands, command);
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
    if (vec2_distance(enemy.position, ranger) > 2.5f) {
        enemy = nearest_enemy(scene, "nest", ranger);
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
