/* The promises that bindings in other languages rely on. */
#include "client.h"
#include "replicate/stream.h"
#include "sim/rules_defs.h"
#include "support/scene.h"

#include <criterion/criterion.h>
#include <stdio.h>

#define SAME(ours, theirs) _Static_assert((int)(ours) == (int)(theirs), #ours)
SAME(MUSTER_STANCE, SIM_COMMAND_STANCE);
SAME(MUSTER_CANCEL, SIM_COMMAND_CANCEL);
SAME(MUSTER_END, SIM_COMMAND_END);
SAME(MUSTER_GATHER, SIM_COMMAND_GATHER);
SAME(MUSTER_REPAIR, SIM_COMMAND_REPAIR);
SAME(MUSTER_EVENT_FINISH, SIM_EVENT_FINISH);
SAME(MUSTER_REFUSED_NEEDS_BUILDER, SIM_REFUSED_NEEDS_BUILDER);
SAME(MUSTER_HOLD_FIRE, SIM_STANCE_HOLD_FIRE);
SAME(MUSTER_REFUSED_JUGGLING, SIM_REFUSED_JUGGLING);
SAME(MUSTER_REFUSED_NO_LISTENER, REFUSED_NO_LISTENER);
SAME(MUSTER_BUILDING, CELL_BUILDING);
SAME(MUSTER_DIRECTOR, ROLE_DIRECTOR);
SAME(MUSTER_NO_TEAM, SIM_NO_TEAM);
SAME(offsetof(MusterUnit, max_hp), 32);

static void feed(void *client, const uint8_t *packet, size_t size)
{
    cr_assert(client_feed(client, packet, size));
}

static MusterClient *watch(const Scene *scene)
{
    MusterClient *client = client_from_source(&(PacketSource){0}, 0);
    StateStream *stream = state_stream_create(scene->world);
    state_stream_tick(stream, scene->world, true, feed, client);
    state_stream_destroy(stream);
    return client;
}

static Scene *three_units(void)
{
    return scene_open(
        "{'map': {'size': [30, 30]}, 'teams': [{'name': 'blue'}],"
        " 'types': {'pet': {'base': 'dummy', 'user': {'sprite': 'cat'}}},"
        " 'units': [{'type': 'pet', 'team': 'blue', 'count': 3, 'area': [1, 1, 9, 9]}]}");
}

Test(interface, events_have_the_servers_names)
{
    for (uint32_t kind = 0; kind < SIM_EVENT_KIND_COUNT; kind++) {
        cr_assert_str_eq(muster_event_name(kind), event_info(kind)->name);
    }
}

Test(interface, structs_of_other_releases_are_filled_as_far_as_they_go)
{
    MusterClient *client = watch(three_units());
    MusterMatch older = {.size = offsetof(MusterMatch, height), .height = 77};
    cr_assert(muster_match(client, &older));
    cr_assert(older.width == 30 && older.height == 77 &&
              older.size == offsetof(MusterMatch, height));

    struct {
        MusterUnit unit;
        uint32_t later;
    } newer[3] = {[1].later = 5, [2].unit.id = 99};
    cr_assert_eq(muster_units(client, &newer[0].unit, 2, sizeof *newer), 3);
    cr_assert(newer[1].unit.hp == 100 && newer[1].later == 0 && newer[2].unit.id == 99);

    MusterType type = {.size = sizeof type};
    cr_assert(muster_type(client, newer[0].unit.type, &type));
    cr_assert(strstr(type.user, "\"cat\""));
    cr_assert_str_eq(muster_state_name(client, newer[0].unit.type, newer[0].unit.state), "idle");
    muster_close(client);
}

Test(interface, every_call_is_safe_on_a_client_that_never_connected)
{
    MusterClient *client =
        muster_connect(&(MusterOptions){.size = sizeof(MusterOptions), .address = "a:b"});
    MusterStatus status = {.size = sizeof status};
    muster_steer(client, 1, NAN, 1, 1);
    muster_set_view(client, NAN, -INFINITY, 1e30f, 1);
    muster_update(client, NAN);
    muster_update(client, -5);
    muster_status(client, &status);
    cr_assert_eq(status.state, MUSTER_CLOSED);
    cr_assert_str_eq(status.reason_name, "bad_address");
    cr_assert_not(muster_match(client, NULL) || muster_team(client, 0, NULL) ||
                  muster_type(client, 0, NULL) || muster_route(client, 0, NULL) ||
                  muster_player(client, 0, NULL) || muster_cells(client) || muster_fog(client) ||
                  muster_can_build(client, 0, 1, 1, NULL) || muster_units(client, NULL, 0, 0) ||
                  muster_unit(client, 1, NULL, 0) || muster_training(client, 1, NULL) ||
                  muster_next_event(client, NULL) || muster_order(client, NULL) ||
                  muster_send(client, 0, 0, 0, NULL, 0) || muster_inspection(client, NULL));
    muster_close(client);
    muster_close(NULL);
}

Test(interface, options_without_a_size_are_not_taken_for_the_defaults)
{
    MusterClient *client = muster_connect(&(MusterOptions){.address = "127.0.0.1:1"});
    MusterStatus status = {.size = sizeof status};
    muster_status(client, &status);
    cr_assert(status.state == MUSTER_CLOSED && strstr(status.reason_text, "size"));
    muster_close(client);
}

Test(tracks, are_found_however_they_come_and_go)
{
    Tracks tracks = {.depth = 1};
    Definitions none = {0};
    static Block blocks[40];
    for (uint32_t tick = 1, id = 0; tick <= 400; tick++) {
        Block *old = &blocks[tick * 7 % 40], block = {.count = tick * 13 % 65};
        for (uint32_t i = 0; i < block.count; i++) {
            block.fields[FIELD_ID][i] = i < old->count && i % 3 ? old->fields[FIELD_ID][i] : ++id;
        }
        cr_assert(tracks_update(&tracks, old, &block, &(SnapshotTiming){tick, 1, tick, &none}));
        *old = block;
        tracks_sweep(&tracks, tick);
    }
    uint32_t listed = 0;
    for (const Block *block = blocks; block < blocks + 40; listed += block++->count) {
        for (uint32_t i = 0; i < block->count; i++) {
            cr_assert(tracks_find(&tracks, block->fields[FIELD_ID][i]));
        }
    }
    cr_assert_eq(tracks.count, listed);
    tracks_free(&tracks);
}
