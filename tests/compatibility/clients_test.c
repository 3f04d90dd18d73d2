/* What a client sees of a release's replay, and of a match resumed from its state folder. */
#include "fixtures.h"

#include "muster.h"
#include "muster_replay.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define AWAIT(client, condition)                                                \
    for (double deadline = seconds_now() + 60; !(condition); pause_briefly()) { \
        cr_assert_lt(seconds_now(), deadline, "never: " #condition);            \
        muster_update(client, muster_now());                                    \
    }

static MusterUnit unit_like(MusterClient *client, const cJSON *traced)
{
    MusterUnit unit;
    MusterType type = {.size = sizeof type};
    cr_assert(muster_unit(client, (uint32_t)number_in(traced, "id"), &unit, sizeof unit));
    cr_assert(muster_type(client, unit.type, &type));
    cr_expect_str_eq(type.name, cJSON_GetObjectItem(traced, "type")->valuestring);
    return unit;
}

static void expect_event_counts(const int *counts)
{
    char *expected = read_whole_file(FIXTURES "fighting.replay.events", NULL), text[256] = "";
    const uint32_t kinds[] = {MUSTER_EVENT_SWING, MUSTER_EVENT_SHOT, MUSTER_EVENT_HIT,
                              MUSTER_EVENT_HEAL, MUSTER_EVENT_DEATH};
    for (size_t i = 0, used = 0; i < sizeof kinds / sizeof *kinds; i++, used = strlen(text)) {
        snprintf(text + used, sizeof text - used, "%s %d\n", muster_event_name(kinds[i]),
                 counts[kinds[i]]);
    }
    cr_expect_str_eq(text, expected, "%s", text);
    free(expected);
}

Test(released_replay, shows_the_events_and_last_units_of_its_trace)
{
    cJSON *last = read_trace_line(FIXTURES "fighting.replay.jsonl");
    MusterClient *client = muster_replay_open(FIXTURES "fighting.replay");
    int counts[MUSTER_EVENT_MESSAGE + 1] = {0};
    for (int tick = 0; tick < number_in(last, "tick") + 30; tick++) {
        muster_update(client, tick / 30.0);
        for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
            counts[event.kind]++;
        }
    }
    expect_event_counts(counts);

    const cJSON *units = cJSON_GetObjectItem(last, "units");
    cr_assert_eq(muster_units(client, NULL, 0, sizeof(MusterUnit)), cJSON_GetArraySize(units) + 0u);
    for (const cJSON *traced = units->child; traced; traced = traced->next) {
        MusterUnit unit = unit_like(client, traced);
        cr_expect_float_eq(unit.x, number_in(traced, "x"), 0.1);
        cr_expect_float_eq(unit.y, number_in(traced, "y"), 0.1);
        cr_expect_eq(unit.hp, number_in(traced, "hp"));
        cr_expect_str_eq(muster_state_name(client, unit.type, unit.state),
                         cJSON_GetObjectItem(traced, "state")->valuestring);
    }
    muster_close(client);
    cJSON_Delete(last);
}

static Process *serve_released_state_folder(void)
{
    size_t size;
    char *save = read_whole_file(FIXTURES "state/training.save", &size);
    temp_file_of_bytes("state/training.save", save, size);
    free(save);
    return PROCESS_START(PROGRAM("muster"), "serve", "--empty", "--port", "0", "--threads", "1",
                         "--state-folder", temp_path("state"));
}

static MusterClient *connect_to(Process *server, uint32_t role)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", process_await_port(server));
    return muster_connect(&(MusterOptions){
        .size = sizeof(MusterOptions), .address = address, .match = "training", .role = role});
}

Test(released_state_folder, resumes_with_its_units_and_holds_its_seat)
{
    Process *server = serve_released_state_folder();
    MusterClient *stranger = connect_to(server, MUSTER_PLAYER);
    MusterStatus status = {.size = sizeof status};
    AWAIT(stranger, (muster_status(stranger, &status), status.state != MUSTER_CONNECTING));
    cr_expect_str_eq(status.reason_name, "match_full");
    muster_close(stranger);

    cJSON *saved = read_trace_line(FIXTURES "state/training.jsonl");
    const cJSON *units = cJSON_GetObjectItem(saved, "units");
    MusterClient *spectator = connect_to(server, MUSTER_SPECTATOR);
    AWAIT(spectator, muster_units(spectator, NULL, 0, sizeof(MusterUnit)) >=
                         (uint32_t)cJSON_GetArraySize(units));
    for (const cJSON *traced = units->child; traced; traced = traced->next) {
        cr_expect_eq(unit_like(spectator, traced).hp, number_in(traced, "hp"));
    }
    MusterMatch match = {.size = sizeof match};
    cr_expect(muster_match(spectator, &match) && match.tick >= number_in(saved, "tick"));
    MusterPlayer player = {.size = sizeof player};
    AWAIT(spectator, muster_player(spectator, 0, &player));
    cr_expect(strcmp(player.name, "ana") == 0 && player.team == 1 && !player.connected);

    muster_close(spectator);
    cJSON_Delete(saved);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}
