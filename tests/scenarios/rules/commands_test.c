#include "support/player.h"

#include "common/hash.h"

#include <string.h>

static Scene *open_field(void)
{
    return scene_open(
        "{'map': {'size': [80, 20]}, 'teams': [{'name': 'blue', 'seats': 2, 'gold': 500},"
        "{'name': 'red', 'seats': 1}], 'units': ["
        "{'name': 'shared', 'type': 'soldier', 'team': 'blue', 'at': [2.5, 2.5]},"
        "{'name': 'second', 'type': 'soldier', 'team': 'blue', 'owner': 2, 'at': [2.5, 8.5]},"
        "{'name': 'hero', 'type': 'hero', 'team': 'blue', 'at': [2.5, 12.5]},"
        "{'name': 'tower', 'type': 'tower', 'team': 'blue', 'at': [2.5, 15.5]},"
        "{'name': 'barracks', 'type': 'barracks', 'team': 'blue', 'at': [8.5, 16.5]},"
        "{'name': 'enemy', 'type': 'dummy', 'team': 'red', 'at': [70.5, 2.5]}]}");
}

static SimCommand move_to(float x, float y)
{
    SimCommand command = from_blue(SIM_COMMAND_MOVE);
    command.point = vec2(x, y);
    return command;
}

static size_t order_count(const Scene *scene, SimUnitId id)
{
    SimOrderView orders[80];
    return sim_unit_orders(scene->world, sim_unit_slot(scene->world, id), orders, COUNT_OF(orders));
}

Test(commands, a_seat_commands_its_own_and_the_shared_units_alone)
{
    Scene *scene = open_field();
    SimCommand move = move_to(30, 5);
    expect_accepted(send_to(scene, "shared", move));
    expect_refusal(send_to(scene, "second", move), SIM_REFUSED_NO_UNITS);
    expect_refusal(send_to(scene, "enemy", move), SIM_REFUSED_NO_UNITS);
    cr_assert_eq(order_count(scene, scene_unit(scene, "second").id), 0);
    cr_assert_eq(order_count(scene, scene_unit(scene, "enemy").id), 0);
    move.seat = 2;
    expect_accepted(send_to(scene, "second", move));
    move.seat = 3;
    expect_refusal(send_to(scene, "shared", move), SIM_REFUSED_FORBIDDEN);
}

Test(commands, strangers_and_repeats_in_a_list_are_left_out)
{
    Scene *scene = open_field();
    SimUnitId mine = scene_unit(scene, "shared").id, theirs = scene_unit(scene, "enemy").id;
    SimCommand move = move_to(30, 5);
    move.queue = true;
    move.units = (SimUnitId[]){0, mine, theirs, mine, UINT32_MAX, mine};
    move.unit_count = 6;
    expect_accepted(send_command(scene, move));
    cr_assert_eq(order_count(scene, mine), 1);
    cr_assert_eq(order_count(scene, theirs), 0);
}

Test(commands, the_dead_take_no_orders_and_are_no_target)
{
    Scene *scene = open_field();
    SimCommand kill = sim_command(SIM_COMMAND_DAMAGE), attack = from_blue(SIM_COMMAND_ATTACK);
    kill.value = 1000;
    expect_accepted(send_to(scene, "shared", kill));
    expect_refusal(send_to(scene, "shared", move_to(9, 9)), SIM_REFUSED_NO_UNITS);
    attack.target = scene_unit(scene, "enemy").id;
    expect_accepted(send_to(scene, "hero", attack));
    expect_accepted(send_to(scene, "enemy", kill));
    expect_refusal(send_to(scene, "hero", attack), SIM_REFUSED_NO_TARGET);
}

Test(commands, numbers_must_be_finite_and_in_range)
{
    Scene *scene = open_field();
    expect_refusal(send_to(scene, "shared", move_to(NAN, 1)), SIM_REFUSED_INVALID);
    expect_refusal(send_to(scene, "shared", move_to(1, -INFINITY)), SIM_REFUSED_INVALID);
    expect_refusal(send_command(scene, from_blue(SIM_COMMAND_KIND_COUNT)), SIM_REFUSED_INVALID);
    SimCommand stance = from_blue(SIM_COMMAND_STANCE);
    stance.value = SIM_STANCE_COUNT;
    expect_refusal(send_to(scene, "shared", stance), SIM_REFUSED_INVALID);
    expect_refusal(build(scene, "soldier", 20, 10), SIM_REFUSED_INVALID);

    expect_accepted(send_to(scene, "shared", move_to(-3e38f, 2.5f)));
    scene_run(scene, 2);
    cr_assert_lt(scene_unit(scene, "shared").position.x, 1);
}

Test(commands, a_long_stick_is_no_faster)
{
    Scene *scene = open_field();
    SimCommand steer = from_blue(SIM_COMMAND_STEER);
    steer.point = vec2(1e30f, 0);
    for (int tick = 0; tick < 30; tick++) {
        expect_accepted(send_to(scene, "hero", steer));
    }
    cr_assert_float_eq(scene_unit(scene, "hero").position.x, 7.5, 0.2);
}

Test(commands, a_player_may_not_direct)
{
    Scene *scene = open_field();
    for (SimCommandKind kind = SIM_COMMAND_SPAWN; kind < SIM_COMMAND_KIND_COUNT; kind++) {
        if (kind == SIM_COMMAND_CAST || kind == SIM_COMMAND_GATHER || kind == SIM_COMMAND_REPAIR) {
            continue;
        }
        SimCommand command = from_blue(kind);
        command.subject_team = BLUE;
        command.subject_seat = 1;
        command.value = 1;
        expect_refusal(send_to(scene, "shared", command), SIM_REFUSED_FORBIDDEN);
    }
    cr_assert_eq(scene->events.items[scene->events.count - 1].team, BLUE);
}

Test(commands, units_that_cannot_obey_say_so)
{
    Scene *scene = open_field();
    expect_refusal(send_to(scene, "tower", move_to(9, 9)), SIM_REFUSED_UNABLE);
    expect_refusal(send_to(scene, "shared", from_blue(SIM_COMMAND_SELL)), SIM_REFUSED_UNABLE);
    expect_refusal(send_to(scene, "shared", from_blue(SIM_COMMAND_STEER)), SIM_REFUSED_UNABLE);
    SimCommand command = from_blue(SIM_COMMAND_ATTACK);
    command.target = scene_unit(scene, "hero").id;
    expect_refusal(send_to(scene, "shared", command), SIM_REFUSED_UNABLE);
    command.kind = SIM_COMMAND_FOLLOW;
    expect_accepted(send_to(scene, "shared", command));
    expect_refusal(send_to(scene, "hero", command), SIM_REFUSED_UNABLE);
    command.kind = SIM_COMMAND_ATTACK_CELL;
    expect_refusal(send_to(scene, "shared", command), SIM_REFUSED_NO_TARGET);
}

Test(commands, a_queue_of_orders_has_an_end)
{
    Scene *scene = open_field();
    SimCommand move = move_to(60, 10);
    move.queue = true;
    for (int i = 0; i < 1 + SIM_MAX_QUEUED_ORDERS; i++) {
        expect_accepted(send_to(scene, "shared", move));
    }
    expect_refusal(send_to(scene, "shared", move), SIM_REFUSED_QUEUE_FULL);
}

Test(commands, one_order_moves_thousands)
{
    enum {
        COUNT = 5000
    };
    static SimUnitView units[COUNT];
    static SimUnitId ids[COUNT];
    Scene *scene =
        scene_open("{'map': {'size': [300, 100]}, 'teams': [{'name': 'blue', 'seats': 1}],"
                   "'units': [{'type': 'soldier', 'team': 'blue', 'count': %d,"
                   "'area': [0, 0, 100, 100]}]}",
                   COUNT);
    scene_units(scene, NULL, units, COUNT);
    for (int i = 0; i < COUNT; i++) {
        ids[i] = units[i].id;
    }
    SimCommand move = move_to(240, 50);
    move.units = ids;
    move.unit_count = COUNT;
    expect_accepted(send_command(scene, move));
    size_t ordered = 0;
    for (int i = 0; i < COUNT; i++) {
        ordered += order_count(scene, ids[i]);
    }
    cr_assert_eq(ordered, COUNT);
}

static uint32_t roll(uint64_t *dice, uint32_t sides)
{
    *dice = hash_mix(*dice, 1);
    return (uint32_t)(*dice % sides);
}

/* Mostly a small number, which may mean something, and now and then any bits at all. */
static uint32_t any_number(uint64_t *dice, uint32_t usual)
{
    return roll(dice, 8) ? roll(dice, usual) : roll(dice, UINT32_MAX);
}

static float any_float(uint64_t *dice, uint32_t usual)
{
    uint32_t bits = roll(dice, UINT32_MAX);
    float value;
    memcpy(&value, &bits, sizeof value);
    return roll(dice, 8) ? (float)roll(dice, 4 * usual) / 4 : value;
}

static SimCommand any_command(uint64_t *dice, const SimDefs *defs, SimUnitId ids[4])
{
    SimCommand command = sim_command((SimCommandKind)any_number(dice, SIM_COMMAND_KIND_COUNT));
    for (int i = 0; i < 4; i++) {
        ids[i] = any_number(dice, 30);
    }
    /* These two would soon leave nothing to command. */
    bool ends = command.kind == SIM_COMMAND_END || command.kind == SIM_COMMAND_REMOVE;
    command.kind = ends ? SIM_COMMAND_SPAWN : command.kind;
    command.team = roll(dice, 2) ? SIM_NO_TEAM : (SimTeamId)any_number(dice, 2);
    command.seat = (SimSeat)any_number(dice, 3);
    command.queue = roll(dice, 2);
    command.units = ids;
    command.unit_count = roll(dice, 5);
    command.name = roll(dice, 2) ? 0 : any_number(dice, defs->name_count);
    command.target = any_number(dice, 30);
    command.target_name = roll(dice, 2) ? 0 : any_number(dice, defs->name_count);
    command.point.x = any_float(dice, 80);
    command.point.y = any_float(dice, 20);
    command.area.x = any_float(dice, 3);
    command.area.y = any_float(dice, 3);
    command.value = (int32_t)any_number(dice, 4);
    command.type = (SimTypeId)any_number(dice, defs->type_count);
    command.route = (SimRouteId)any_number(dice, 1);
    command.subject_team = (SimTeamId)any_number(dice, 2);
    command.subject_seat = (SimSeat)any_number(dice, 2);
    command.against = (SimTeamId)any_number(dice, 2);
    command.index = (uint16_t)any_number(dice, 2);
    command.distance = any_float(dice, 3);
    return command;
}

Test(commands, any_bits_leave_a_world_that_saves_and_plays_on_alike)
{
    Scene *scene = open_field(), *twin = open_field();
    uint64_t dice = 5;
    size_t accepted = 0;
    for (int tick = 1; tick <= 3000; tick++) {
        SimUnitId ids[4];
        SimCommand command = any_command(&dice, sim_defs(scene->world), ids);
        accepted += send_command(scene, command) == SIM_ACCEPTED;
        send_command(twin, command);
        if (tick % 100 == 0) {
            cr_assert_eq(sim_world_hash(scene->world), sim_world_hash(twin->world), "tick %d",
                         tick);
            save_and_load(twin);
        }
        if (sim_result(scene->world).over) {
            scene = open_field();
            twin = open_field();
        }
    }
    cr_assert(accepted > 100 && accepted < 2700, "%zu accepted", accepted);
}
