/* The skirmish demo: won and lost from a seat, and the same across saves and threads. */
#include "games.h"

#include "pool/pool.h"

static const Vec2 MINE = {8.5f, 44.5f}, RALLY = {27, 41}, RED_HALL = {112, 51};

static SimRefusal send_units(Scene *scene, SimCommand command, const SimUnitView *units,
                             uint32_t count)
{
    SimUnitId ids[COUNT_OF(((Found *)0)->units)];
    for (; command.unit_count < count; command.unit_count++) {
        ids[command.unit_count] = units[command.unit_count].id;
    }
    command.units = ids;
    return send_command(scene, command);
}

static SimCommand at_place(SimCommandKind kind, Vec2 place)
{
    SimCommand command = from_blue(kind);
    command.point = place;
    return command;
}

static Vec2 nearest_tree(const Scene *scene)
{
    for (int y = 58; y < 70; y++) {
        for (int x = 17; x > 5; x--) {
            if (cell_kind(cells_at(sim_cells(scene->world), x, y)) == CELL_OBSTACLE) {
                return cell_centre(x, y);
            }
        }
    }
    return MINE;
}

/* The first two also build, and one in four of the rest cuts wood. */
static void employ(Scene *scene, const Found *peasants)
{
    for (uint32_t i = 0; i < peasants->count; i++) {
        SimSlot slot = sim_unit_slot(scene->world, peasants->units[i].id);
        if (!sim_unit_orders(scene->world, slot, &(SimOrderView){0}, 1)) {
            send_units(scene, at_place(SIM_COMMAND_GATHER, i % 4 == 1 ? nearest_tree(scene) : MINE),
                       &peasants->units[i], 1);
        }
    }
}

static void construct(Scene *scene, const Found *peasants, const char *type, Vec2 first, Vec2 step)
{
    Found built = find_all(scene, BLUE, type);
    SimCommand command =
        at_place(SIM_COMMAND_BUILD, vec2_add_scaled(first, step, (float)built.count));
    command.type = type_id(scene, type);
    if (peasants->count > 1 && built.count == count_finished(scene, BLUE, type)) {
        send_units(scene, command, &peasants->units[step.x != 0], 1);
    }
}

static void train_at(Scene *scene, const char *trainer, const char *type)
{
    Found trainers = find_all(scene, BLUE, trainer);
    uint32_t queued = 0;
    for (uint32_t i = 0; i < sim_trainer_count(scene->world); i++) {
        SimTrainingView queue;
        SimSlot slot = sim_trainer_view(scene->world, i, &queue);
        for (uint32_t k = 0; k < trainers.count; k++) {
            queued += sim_unit_slot(scene->world, trainers.units[k].id) == slot ? queue.count : 0;
        }
    }
    SimCommand train = from_blue(SIM_COMMAND_TRAIN);
    train.type = type_id(scene, type);
    if (queued < count_finished(scene, BLUE, trainer)) {
        send_units(scene, train, trainers.units, trainers.count);
    }
}

/* Many peasants, four barracks, and one large attack. */
static void play_a_turn(Scene *scene, bool *attacking)
{
    Found peasants = find_all(scene, BLUE, "peasant"), barracks = find_all(scene, BLUE, "barracks");
    Found army = find_all(scene, BLUE, "soldier"), archers = find_all(scene, BLUE, "archer");
    employ(scene, &peasants);
    if (shared_var(scene, "food", BLUE, 0) < 4 + (int)barracks.count) {
        construct(scene, &peasants, "farm", vec2(6, 38), vec2(2, 0));
    }
    if (peasants.count < 20) {
        train_at(scene, "hall", "peasant");
    }
    if (barracks.count < u32_min(peasants.count / 4, 4)) {
        construct(scene, &peasants, "barracks", vec2(22.5f, 45.5f), vec2(0, 4));
    }
    send_units(scene, at_place(SIM_COMMAND_RALLY, RALLY), barracks.units, barracks.count);
    train_at(scene, "barracks", archers.count < army.count ? "archer" : "soldier");
    for (uint32_t i = 0; i < archers.count; i++) {
        army.units[army.count++] = archers.units[i];
    }
    if (army.count >= 50 && !*attacking) {
        send_units(scene, at_place(SIM_COMMAND_ATTACK_MOVE, RED_HALL), army.units, army.count);
    }
    *attacking = army.count >= 50 && now(scene) % 900 > 30;
}

static SimResult play_from_a_seat(bool plays)
{
    Scene *scene = scene_load("skirmish", &(ScenarioOptions){0});
    set_seat(scene, BLUE, 1, true);
    bool attacking = false;
    while (!sim_result(scene->world).over && now(scene) < 600 * 30) {
        scene->events.count = 0;
        if (plays) {
            play_a_turn(scene, &attacking);
        }
        scene_run(scene, 0.5);
    }
    SimResult result = sim_result(scene->world);
    scene_close(scene);
    return result;
}

Test(skirmish, is_won_by_building_up_and_attacking)
{
    cr_assert_eq(play_from_a_seat(true).winners, sim_team_bit(BLUE));
}

Test(skirmish, leaves_a_newcomer_in_peace_for_three_minutes)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        Scene *scene = scene_load("skirmish", &(ScenarioOptions){.seed = &seed});
        set_seat(scene, BLUE, 1, true);
        scene_run(scene, 180);
        cr_assert_eq(team_view(scene, BLUE).losses, 0);
        scene_close(scene);
    }
}

Test(skirmish, is_lost_by_standing)
{
    cr_assert_eq(play_from_a_seat(false).winners, sim_team_bit(RED));
}

Test(skirmish, a_hard_commander_beats_an_easy_one_alike_across_saves_and_threads)
{
    const char *levels[] = {"teams.blue.commander.difficulty=easy",
                            "teams.red.commander.difficulty=hard", "tick_rate=10"};
    ScenarioOptions options = {.overrides = levels, .override_count = COUNT_OF(levels)};
    Scene *plain = scene_load("skirmish", &options), *broken = scene_load("skirmish", &options);
    Error err;
    Pool *pool = pool_create(3, &err);
    cr_assert_not_null(pool, "%s", err.text);
    broken->executor = pool_executor(pool);
    while (!sim_result(plain->world).over) {
        cr_assert_lt(now(plain), 6000);
        scene_run(plain, 7.3);
        scene_run(broken, 7.3);
        save_and_load(broken);
        cr_assert_eq(sim_world_hash(plain->world), sim_world_hash(broken->world), "at tick %u",
                     now(plain));
    }
    cr_assert_eq(sim_result(plain->world).winners, sim_team_bit(RED));
    pool_destroy(pool);
}
