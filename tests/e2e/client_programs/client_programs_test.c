/* The real server, played over loopback by the shared library, the bot and the examples. */
#include "support/files.h"
#include "support/process.h"

#include <cJSON.h>
#include <criterion/criterion.h>
#include <math.h>
#include <muster.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TestSuite(client_programs, .timeout = 200);

static const char DUEL[] =
    "{\"map\": {\"rows\": [\"....................\", \".........#..........\", "
    "\"....................\"]},"
    " \"teams\": [{\"name\": \"blue\", \"seats\": 2}, {\"name\": \"red\", \"seats\": 2}],"
    " \"types\": {\"quick\": {\"base\": \"hero\", \"speed\": 15, \"weapon\": {\"cooldown\": 0.2}}},"
    " \"units\": [{\"type\": \"quick\", \"team\": \"blue\", \"at\": [1.5, 1.5]},"
    "             {\"type\": \"dummy\", \"team\": \"red\", \"at\": [18.5, 1.5]}]}";

static char address[32];

static Process *serve(const char *option, const char *value)
{
    Process *server = PROCESS_START(PROGRAM("muster"), "serve", temp_file("duel.json", DUEL),
                                    "--port", "0", "--threads", "1", option, value);
    snprintf(address, sizeof address, "127.0.0.1:%d", process_await_port(server));
    return server;
}

static MusterClient *clients[2];

static MusterClient *join(size_t index, const char *team)
{
    return clients[index] = muster_connect(&(MusterOptions){.size = sizeof(MusterOptions),
                                                            .address = address,
                                                            .team = team,
                                                            .connect_timeout_ms = 60000});
}

static void pump(void)
{
    muster_wait(clients[0], 10);
    for (size_t i = 0; i < 2 && clients[i]; i++) {
        muster_update(clients[i], muster_now());
    }
}

#define AWAIT(condition)                                                     \
    for (double deadline = seconds_now() + 60; !(condition); pump()) {       \
        cr_assert(seconds_now() < deadline, "never came true: " #condition); \
    }

/* All zeros until it is known. */
static MusterUnit unit_of(MusterClient *client, uint32_t team)
{
    MusterUnit units[8];
    uint32_t count = muster_units(client, units, 8, sizeof *units);
    for (uint32_t i = 0; i < count && i < 8; i++) {
        if (units[i].team == team) {
            return units[i];
        }
    }
    return (MusterUnit){0};
}

static bool hears(MusterClient *client, uint32_t kind, MusterEvent *event)
{
    *event = (MusterEvent){.size = sizeof *event};
    while (muster_next_event(client, event)) {
        if (event->kind == kind) {
            return true;
        }
    }
    return false;
}

Test(client_programs, a_move_and_an_attack_are_seen_by_both_sides)
{
    Process *server = serve(NULL, NULL);
    MusterClient *blue = join(0, "blue"), *red = join(1, "red");
    AWAIT(unit_of(blue, 0).id && unit_of(blue, 1).id && unit_of(red, 0).id);
    uint32_t own = unit_of(blue, 0).id, enemy = unit_of(blue, 1).id;
    MusterOrder order = {
        .size = sizeof order, .units = &own, .unit_count = 1, .x = 12.5f, .y = 1.5f};
    cr_assert(muster_order(blue, &order));
    AWAIT(fabsf(unit_of(blue, 0).x - 12.5f) < 0.6f && fabsf(unit_of(red, 0).x - 12.5f) < 0.6f);

    MusterEvent event;
    order.kind = MUSTER_ATTACK;
    order.target = enemy;
    cr_assert(muster_order(blue, &order));
    AWAIT(hears(red, MUSTER_EVENT_HIT, &event));
    cr_assert(event.unit == enemy && event.other == own && event.amount == 10);
    AWAIT(unit_of(blue, 1).hp < 100 && unit_of(red, 1).hp < 100);

    MusterStatus status = {.size = sizeof status};
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    AWAIT((muster_status(blue, &status), status.state != MUSTER_JOINED));
    cr_assert_str_not_empty(status.reason_text);
    muster_close(blue);
    muster_close(red);
}

static cJSON *read_trace(const char *path)
{
    char *text = read_whole_file(path, NULL);
    cJSON *lines = cJSON_CreateArray();
    for (char *rest, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        cr_assert(cJSON_AddItemToArray(lines, cJSON_Parse(line)), "%s", line);
    }
    free(text);
    return lines;
}

static double number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static bool same(const cJSON *a, const cJSON *b, const char *key)
{
    return cJSON_Compare(cJSON_GetObjectItem(a, key), cJSON_GetObjectItem(b, key), true);
}

static bool is_in_trace(const cJSON *truth, const cJSON *unit)
{
    const cJSON *real;
    cJSON_ArrayForEach (
        real, cJSON_GetObjectItem(cJSON_GetArrayItem(truth, (int)number(unit, "as_of")), "units")) {
        if (same(real, unit, "id")) {
            return same(real, unit, "hp") && same(real, unit, "state") &&
                   same(real, unit, "type") && same(real, unit, "team") &&
                   fabs(number(real, "x") - number(unit, "x")) < 0.064 &&
                   fabs(number(real, "y") - number(unit, "y")) < 0.064;
        }
    }
    return false;
}

static bool has_logged(const char *path, const char *text)
{
    char *all = read_whole_file(path, NULL);
    bool found = strstr(all, text) != NULL;
    free(all);
    return found;
}

Test(client_programs, a_bots_trace_agrees_with_the_servers)
{
    const char *seen_path = temp_file("bot.jsonl", "");
    Process *server = serve("--trace", temp_path("server.jsonl"));
    Process *bot = PROCESS_START(PROGRAM("muster-bot"), address, "--seconds", "100", "--clients",
                                 "2", "--team", "blue", "--trace", seen_path);
    MusterClient *red = join(0, "red");
    AWAIT(unit_of(red, 0).x > 10 && has_logged(seen_path, "\"move\""));
    muster_close(red);
    cr_assert_eq(process_stop(bot, SIGINT), 0, "%s", process_stderr(bot));
    cr_assert(strstr(process_stdout(bot), "2 of 2 joined"));
    cr_assert_eq(process_stop(server, SIGTERM), 0);

    cJSON *truth = read_trace(temp_path("server.jsonl")), *seen = read_trace(seen_path), *line,
          *unit;
    double tick = -1;
    uint32_t compared = 0;
    cJSON_ArrayForEach (line, seen) {
        cr_assert_gt(number(line, "tick"), tick);
        tick = number(line, "tick");
        cJSON_ArrayForEach (unit, cJSON_GetObjectItem(line, "units")) {
            cr_assert(is_in_trace(truth, unit), "tick %g, unit %g", tick, number(unit, "id"));
            compared++;
        }
    }
    cr_assert_gt(compared, 1);
    cJSON_Delete(truth);
    cJSON_Delete(seen);
}

Test(client_programs, a_bot_says_why_it_did_not_get_in)
{
    const char *password = temp_file("password", "\xef\xbb\xbfsesame\r\n");
    Process *server = serve("--password-file", password);
    Process *bot = PROCESS_RUN(PROGRAM("muster-bot"), address, "--seconds", "60");
    cr_assert(process_status(bot) == 1 && strstr(process_stderr(bot), "password"));
    bot = PROCESS_RUN(PROGRAM("muster-bot"), address, "--seconds", "60", "--password-file",
                      password, "--team", "pink");
    cr_assert(process_status(bot) == 1 && strstr(process_stderr(bot), "team"), "%s",
              process_stderr(bot));

    cr_assert_eq(process_status(PROCESS_RUN(PROGRAM("muster-bot"), address)), 2);
    cr_assert_eq(
        process_status(PROCESS_RUN(PROGRAM("muster-bot"), "127.0.0.1:x", "--seconds", "1")), 2);
    bot = PROCESS_RUN(PROGRAM("muster-bot"), address, "--seconds", "1", "--token-file",
                      temp_path("absent"));
    cr_assert(process_status(bot) == 2 && strstr(process_stderr(bot), "absent"));
    cr_assert_eq(process_stop(server, SIGTERM), 0);
}

Test(client_programs, the_example_director_adds_its_rule)
{
    Process *server = serve("--director", NULL);
    Process *director = PROCESS_START(PROGRAM("examples/reinforcements"), address);
    process_await(server, "director");
    MusterClient *blue = join(0, "blue");
    AWAIT(unit_of(blue, 0).id);
    char id[16];
    uint32_t length = (uint32_t)snprintf(id, sizeof id, "%u", unit_of(blue, 0).id);
    MusterEvent event;
    muster_send(blue, 0, 0, 1, id, length);
    AWAIT(hears(blue, MUSTER_EVENT_MESSAGE, &event));
    AWAIT(muster_units(blue, NULL, 0, 0) == 5);
    muster_send(blue, 0, 0, 1, id, length);
    AWAIT(hears(blue, MUSTER_EVENT_MESSAGE, &event));
    cr_assert_str_eq(event.data, "not yet");
    muster_close(blue);
    process_stop(director, SIGKILL);
    cr_assert_eq(process_stop(server, SIGTERM), 0);
}

Test(client_programs, the_manuals_example_gives_its_order)
{
    Process *server = serve(NULL, NULL);
    Process *example = PROCESS_START(MANUAL_EXAMPLE, address);
    process_await(server, "joined");
    MusterClient *red = join(0, "red");
    AWAIT(unit_of(red, 0).x > 7);
    muster_close(red);
    process_stop(example, SIGKILL);
    cr_assert_eq(process_stop(server, SIGTERM), 0);
}
