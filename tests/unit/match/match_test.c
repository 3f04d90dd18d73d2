/* A match on its own, given bytes by hand. */
#include "match/match.h"
#include "pool/pool.h"
#include "proto/game.h"
#include "source.h"
#include "support/scene.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static Match *matches[2];
static const Executor *executor;
static ByteWriter packet, heard[2];

static void clean_up(void)
{
    for (size_t i = 0; i < 2; i++) {
        match_destroy(matches[i]);
        writer_free(&heard[i]);
    }
    writer_free(&packet);
}

TestSuite(match, .fini = clean_up);

static Match *open_match(const Scene *scene, MatchOptions options)
{
    Error err;
    SimWorld *world = sim_world_create(scenario_defs(scene->scenario), 0x5ec2e7, &err);
    cr_assert(world, "%s", err.text);
    Match **match = matches[0] ? &matches[1] : &matches[0];
    return *match = match_create(world, &options);
}

static Scene *two_teams(void)
{
    return scene_open(
        "{'map': {'size': [30, 30]},"
        " 'teams': [{'name': 'blue', 'seats': 2}, {'name': 'red', 'seats': 1}, {'name': 'wild'}],"
        " 'units': [{'name': 'own', 'type': 'hero', 'team': 'blue', 'at': [5, 5]}]}");
}

static MemberView join(Match *match, Role role, const char *team)
{
    MemberId id;
    MemberView view;
    cr_assert_eq(match_join(match, &(JoinRequest){role, team, .name = "someone"}, &id),
                 REASON_NONE);
    cr_assert(match_find_member(match, id, &view));
    return view;
}

static Reason try_join(Match *match, JoinRequest request)
{
    return match_join(match, &request, &(MemberId){0});
}

static void tick(Match *match, int count)
{
    while (count-- > 0) {
        match_tick(match, NULL);
    }
}

/* Sends what is in `packet`, a message at a time. */
static void say(Match *match, MemberId member, Channel channel)
{
    ByteReader rest = reader_over(packet.data, packet.size);
    const uint8_t *start = rest.data;
    for (Message message; message_next(&rest, &message); start = rest.data) {
        match_receive(match, member, channel, start, (size_t)(rest.data - start));
    }
    packet.size = 0;
}

/* Ticks, keeps every byte for the one member, and acknowledges it all. */
static void tick_and_hear(Match *match, MemberId member, Ack *ack, ByteWriter *kept)
{
    match_tick(match, executor);
    MatchOutput output = match_output(match);
    for (const MatchPacket *sent = output.packets; output.packet_count-- > 0; sent++) {
        write_blob(kept, sent->data, sent->size);
        ByteReader messages = reader_over(sent->data, sent->size);
        for (Message message; message_next(&messages, &message);) {
            ack->reliable += sent->channel == CHANNEL_RELIABLE;
            ack->newest += message.type == MESSAGE_SNAPSHOT;
        }
    }
    ack_write(&packet, ack);
    say(match, member, CHANNEL_UNRELIABLE);
}

static uint64_t refusals(const Match *match, uint32_t kind)
{
    return match_status(match).counters.refusals[kind];
}

static SimUnitView first_unit(const Match *match)
{
    SimUnitView unit;
    cr_assert(sim_unit_view(match_world(match), 1, &unit));
    return unit;
}

Test(match, seats_go_to_the_emptiest_team_and_come_free)
{
    Match *match = open_match(two_teams(), (MatchOptions){.max_watchers = 1});
    MemberView first = join(match, ROLE_PLAYER, NULL), second = join(match, ROLE_PLAYER, "");
    cr_assert(first.team == 0 && first.seat == 1 && second.team == 1 && second.seat == 1);
    cr_assert_eq(try_join(match, (JoinRequest){.team = "red"}), REASON_MATCH_FULL);
    cr_assert_eq(try_join(match, (JoinRequest){.team = "wild"}), REASON_NO_SUCH_TEAM);
    cr_assert_eq(try_join(match, (JoinRequest){.team = "pink"}), REASON_NO_SUCH_TEAM);
    cr_assert_eq(join(match, ROLE_PLAYER, NULL).seat, 2);
    cr_assert_eq(join(match, ROLE_SPECTATOR, NULL).team, SIM_NO_TEAM);
    cr_assert_eq(try_join(match, (JoinRequest){.role = ROLE_SPECTATOR}), REASON_MATCH_FULL);

    match_disconnect(match, first.id);
    cr_assert_eq(try_join(match, (JoinRequest){0}), REASON_MATCH_FULL);
    match_leave(match, first.id);
    cr_assert_not(match_rejoin(match, first.id));
    MemberView next = join(match, ROLE_PLAYER, NULL);
    cr_assert(next.team == 0 && next.seat == 1 && next.id > second.id);
}

Test(match, it_waits_for_a_player_and_pauses_while_empty)
{
    Match *match = open_match(two_teams(), (MatchOptions){0});
    MemberId spectator = join(match, ROLE_SPECTATOR, NULL).id;
    tick(match, 5);
    cr_assert(match_status(match).phase == MATCH_WAITING && match_status(match).tick == 0);
    match_leave(match, spectator);
    MemberId player = join(match, ROLE_PLAYER, NULL).id;
    tick(match, 5);
    match_disconnect(match, player);
    tick(match, 5);
    cr_assert(match_status(match).phase == MATCH_PAUSED && match_status(match).tick == 5);
    cr_assert(match_rejoin(match, player));
    tick(match, 5);
    cr_assert(match_status(match).phase == MATCH_RUNNING && match_status(match).tick == 10);
}

Test(match, a_director_does_not_keep_it_running_without_players)
{
    Match *match = open_match(two_teams(), (MatchOptions){0});
    join(match, ROLE_DIRECTOR, NULL);
    MemberId player = join(match, ROLE_PLAYER, NULL).id;
    tick(match, 5);
    match_leave(match, player);
    tick(match, 5);
    cr_assert(match_status(match).phase == MATCH_PAUSED && match_status(match).tick == 5);
}

Test(match, a_scenario_with_no_seats_runs_for_whoever_watches)
{
    Match *match = open_match(
        scene_open("{'fog': true, 'map': {'size': [9, 9]}, 'teams': [{'name': 'wild'}]}"),
        (MatchOptions){0});
    cr_assert_eq(join(match, ROLE_PLAYER, NULL).role, ROLE_SPECTATOR);
    cr_assert_eq(match_status(match).phase, MATCH_RUNNING);
}

Test(match, a_token_or_a_setting_lets_spectators_through_fog)
{
    Scene *scene =
        scene_open("{'fog': true, 'map': {'size': [9, 9]}, 'teams': [{'name': 'a', 'seats': 1}]}");
    Match *strict = open_match(scene, (MatchOptions){0});
    Match *lax = open_match(scene, (MatchOptions){.spectators = SPECTATORS_ALLOWED});
    cr_assert_eq(try_join(strict, (JoinRequest){.role = ROLE_SPECTATOR}), REASON_ROLE_FORBIDDEN);
    cr_assert_eq(try_join(strict, (JoinRequest){.role = ROLE_SPECTATOR, .invited = true}),
                 REASON_NONE);
    cr_assert_eq(try_join(lax, (JoinRequest){.role = ROLE_SPECTATOR}), REASON_NONE);
}

Test(match, members_survive_a_save_and_a_cut_one_is_refused)
{
    Match *match = open_match(two_teams(), (MatchOptions){0});
    match_leave(match, join(match, ROLE_PLAYER, "blue").id);
    MemberView player = join(match, ROLE_PLAYER, "red"), loaded;
    match_save_members(match, &heard[0]);

    Error err;
    Match *resumed = open_match(two_teams(), (MatchOptions){0});
    for (size_t size = 0; size <= heard[0].size; size++) {
        ByteReader in = reader_over(heard[0].data, size);
        cr_assert_eq(match_load_members(resumed, &in, &err), size == heard[0].size);
    }
    cr_assert(match_find_member(resumed, player.id, &loaded));
    cr_assert(loaded.team == 1 && loaded.seat == 1 && !loaded.connected);
    cr_assert_str_eq(loaded.name, "someone");
    cr_assert_gt(join(resumed, ROLE_PLAYER, NULL).id, player.id);
}

static void count_orders(void *context, const SimWorld *world, const SimCommand *commands,
                         size_t count)
{
    (void)world;
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)context)[commands[i].kind]++;
    }
}

Test(match, only_what_the_role_allows_reaches_the_world_and_the_recorder)
{
    uint32_t recorded[SIM_COMMAND_KIND_COUNT] = {0};
    Match *match =
        open_match(two_teams(), (MatchOptions){.ticked = count_orders, .context = recorded});
    for (Role role = 0; role < ROLE_COUNT; role++) {
        MemberId member = join(match, role, NULL).id;
        selection_write(&packet, (uint32_t[]){first_unit(match).id}, 1);
        order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_DAMAGE, .value = 7});
        order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_SEAT});
        order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_STOP});
        say(match, member, CHANNEL_RELIABLE);
    }
    tick(match, 2);
    cr_assert(recorded[SIM_COMMAND_DAMAGE] == 1 && first_unit(match).hp == 93);
    cr_assert(recorded[SIM_COMMAND_STOP] == 2 && recorded[SIM_COMMAND_SEAT] == 1);
    cr_assert_eq(refusals(match, SIM_REFUSED_FORBIDDEN), 3);
}

Test(match, orders_past_the_unit_limits_and_malformed_bytes_are_counted)
{
    static uint32_t ids[ORDER_MAX_UNITS + 1];
    for (uint32_t i = 0; i <= ORDER_MAX_UNITS; i++) {
        ids[i] = i + 1;
    }
    Match *match = open_match(two_teams(), (MatchOptions){0});
    MemberId member = join(match, ROLE_PLAYER, NULL).id;
    for (uint32_t round = 0; round < 3; round++) {
        selection_write(&packet, ids, ORDER_MAX_UNITS + (round == 0));
        order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_STOP});
        say(match, member, CHANNEL_RELIABLE);
    }
    cr_assert(refusals(match, REFUSED_TOO_LARGE) == 1 && refusals(match, REFUSED_TOO_FAST) == 1);

    order_write(&packet, &(OrderMessage){0});
    say(match, member, CHANNEL_UNRELIABLE);
    match_receive(match, member, CHANNEL_RELIABLE, "\x34\x7f", 2);
    match_receive(match, member, CHANNEL_UNRELIABLE, "\x30\x00", 2);
    match_receive(match, member, CHANNEL_RELIABLE, "\x7e\x01\x00", 3);
    cr_assert_eq(refusals(match, REFUSED_MALFORMED), 3, "an unknown message is not one");
    cr_assert_str_eq(match_refusal_name(REFUSED_MALFORMED), "malformed");
}

Test(match, a_client_that_reads_nothing_is_sent_little_and_then_dismissed)
{
    Match *match = open_match(two_teams(), (MatchOptions){0});
    MemberId deaf = join(match, ROLE_PLAYER, NULL).id;
    size_t reliable = 0;
    for (int beat = 0; beat < 2000 && match_output(match).dismissal_count == 0; beat++) {
        for (int i = 0; i < 50; i++) {
            order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_END});
        }
        say(match, deaf, CHANNEL_RELIABLE);
        tick(match, 1);
        MatchOutput output = match_output(match);
        for (uint32_t i = 0; i < output.packet_count; i++) {
            reliable += output.packets[i].channel == CHANNEL_RELIABLE ? output.packets[i].size : 0;
        }
    }
    cr_assert_eq(match_output(match).dismissal_count, 1);
    cr_assert_eq(match_output(match).dismissals[0].reason, REASON_BACKLOG);
    cr_assert_lt(reliable, 64 * 1024);
}

Test(match, a_burst_of_input_buys_no_speed_and_a_hero_stops_when_its_player_is_gone)
{
    Match *match = open_match(two_teams(), (MatchOptions){0});
    MemberId member = join(match, ROLE_PLAYER, "blue").id;
    join(match, ROLE_PLAYER, "red");
    for (uint32_t sequence = 1; sequence <= 300; sequence++) {
        input_write(&packet, &(InputMessage){first_unit(match).id, sequence, 1, {{127, 0, 0}}});
        say(match, member, CHANNEL_UNRELIABLE);
        tick(match, sequence % 10 == 0);
    }
    cr_assert_float_eq(first_unit(match).position.x, 10, 0.01);
    match_leave(match, member);
    tick(match, 30);
    cr_assert_float_eq(first_unit(match).position.x, 10, 0.01);
}

Test(match, the_stop_after_the_last_input_does_not_undo_an_order)
{
    Match *match = open_match(two_teams(), (MatchOptions){0});
    MemberId member = join(match, ROLE_PLAYER, "blue").id;
    uint32_t hero = first_unit(match).id;
    input_write(&packet, &(InputMessage){hero, 1, 1, {{127, 0, 0}}});
    say(match, member, CHANNEL_UNRELIABLE);
    tick(match, 1);
    selection_write(&packet, &hero, 1);
    order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_STEER, .point = {0, 1}});
    say(match, member, CHANNEL_RELIABLE);
    tick(match, 30);
    cr_assert_float_eq(first_unit(match).position.y, 10, 0.01);
}

static Scene *skirmish(const char *hidden_units, const char *hidden_steps)
{
    return scene_open(
        "{'fog': true, 'map': {'size': [200, 40]},"
        " 'teams': [{'name': 'blue', 'seats': 1, 'gold': 0}, {'name': 'red', 'gold': 0}, {'name': "
        "'green'}],"
        " 'types': {'prey': {'base': 'soldier', 'hp': 20, 'bounty': 3}},"
        " 'units': [{'name': 'b', 'type': 'soldier', 'team': 'blue', 'count': 70, 'area': [2, 5, "
        "12, 20]},"
        "           {'type': 'prey', 'team': 'red', 'count': 20, 'area': [40, 10, 8, 10]} %s],"
        " 'script': [{'time': 0, 'do': 'attack_move', 'units': 'b', 'to': [45, 15]} %s]}",
        hidden_units, hidden_steps);
}

Test(match, what_a_team_cannot_see_changes_none_of_its_bytes)
{
    Scene *scenes[] = {
        skirmish("", ""),
        skirmish(", {'type': 'soldier', 'team': 'red', 'count': 90, 'area': [160, 5, 12, 25]},"
                 "  {'type': 'prey', 'team': 'green', 'count': 60, 'area': [175, 5, 12, 25]}",
                 ", {'time': 3, 'do': 'set_cell', 'cell': [150, 3], 'to': 'wall'}")};
    for (size_t i = 0; i < 2; i++) {
        Match *match = open_match(scenes[i], (MatchOptions){0});
        MemberId member = join(match, ROLE_PLAYER, NULL).id;
        Ack ack = {0};
        for (int beat = 0; beat < 400; beat++) {
            tick_and_hear(match, member, &ack, &heard[i]);
        }
    }
    cr_assert_lt(match_status(matches[1]).units, 240 - 30, "both fights took place");
    cr_assert_gt(heard[0].size, 8000);
    cr_assert(heard[0].size == heard[1].size &&
              !memcmp(heard[0].data, heard[1].data, heard[0].size));
}

Test(match, workers_change_none_of_the_bytes)
{
    Scene *scene =
        scene_open("{'map': {'size': [200, 200]}, 'teams': [{'name': 'blue', 'seats': 1}],"
                   " 'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', 'count': 4000, "
                   "'area': [0, 0, 150, 150]}],"
                   " 'script': [{'time': 0, 'do': 'move', 'units': 'all', 'to': [120, 120]}]}");
    Error err;
    Pool *pool = pool_create(3, &err);
    for (size_t i = 0; i < 2; i++) {
        Match *match = open_match(scene, (MatchOptions){0});
        MemberId member = join(match, ROLE_PLAYER, NULL).id;
        Ack ack = {0};
        executor = i ? pool_executor(pool) : NULL;
        for (int beat = 0; beat < 20; beat++) {
            tick_and_hear(match, member, &ack, &heard[i]);
        }
    }
    pool_destroy(pool);
    cr_assert(heard[0].size == heard[1].size &&
              !memcmp(heard[0].data, heard[1].data, heard[0].size));
}

static Scene *pets(const char *other_types, int speed)
{
    return scene_open("{'map': {'size': [30, 30]}, 'teams': [{'name': 'blue', 'seats': 1}],"
                      " 'types': {%s 'pet': {'base': 'dummy', 'speed': %d}},"
                      " 'units': [{'type': 'pet', 'team': 'blue', 'at': [5, 5]}]}",
                      other_types, speed);
}

Test(match, a_reload_reaches_clients_and_orders_on_their_way)
{
    Match *match = open_match(pets("", 3), (MatchOptions){0});
    const SimDefs *edited = scenario_defs(pets("'ant': {'base': 'dummy'},", 9)->scenario);
    join(match, ROLE_PLAYER, NULL);
    MemberId director = join(match, ROLE_DIRECTOR, NULL).id;
    Ack ack = {0};
    Error err;
    for (int beat = 0; beat < 20; beat++) {
        if (beat == 10) {
            order_write(&packet, &(OrderMessage){.kind = SIM_COMMAND_SPAWN,
                                                 .type = first_unit(match).type,
                                                 .value = 1,
                                                 .point = {9, 9},
                                                 .directed = true,
                                                 .team = "blue"});
            say(match, director, CHANNEL_RELIABLE);
            cr_assert(match_reload(match, edited, &err), "%s", err.text);
        }
        tick_and_hear(match, director, &ack, &heard[0]);
    }

    MusterClient *client = client_from_source(&(PacketSource){0}, 0);
    for (ByteReader all = reader_over(heard[0].data, heard[0].size); all.left > 0;) {
        ByteReader one = read_blob(&all);
        cr_assert(client_feed(client, one.data, one.left));
    }
    client_show_tick(client, 20);
    MusterUnit units[2];
    cr_assert_eq(muster_units(client, units, 2, sizeof *units), 2);
    for (size_t i = 0; i < 2; i++) {
        MusterType type = {.size = sizeof type};
        cr_assert(muster_type(client, units[i].type, &type));
        cr_assert_str_eq(type.name, "pet");
        cr_assert_float_eq(type.speed, 9, 0.001);
    }
    muster_close(client);
}
