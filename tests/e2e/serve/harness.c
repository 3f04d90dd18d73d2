#include "harness.h"

static MusterClient *clients[64];
static size_t client_count;

void close_clients(void)
{
    while (client_count > 0) {
        muster_close(clients[--client_count]);
    }
}

const char *duel_file(const char *name, int speed)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'map': {'size': [24, 12]}, 'teams': [{'name': 'blue', 'seats': 4}, {'name': 'red'}],"
             " 'types': {'tough': {'base': 'soldier', 'hp': 100000, 'speed': %d}},"
             " 'units': [{'type': 'tough', 'team': 'blue', 'count': 8, 'area': [0, 0, 4, 12]}],"
             " 'spawners': [{'type': 'tough', 'team': 'red', 'at': [8, 6], 'interval': 0.1,"
             "               'count': 30}]}",
             speed);
    return json_file(name, text);
}

const char *address_of(Process *server)
{
    static char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", process_await_port(server));
    return address;
}

void update_clients(void)
{
    pause_briefly();
    for (size_t i = 0; i < client_count; i++) {
        muster_update(clients[i], muster_now());
    }
}

MusterStatus status_of(const MusterClient *client)
{
    MusterStatus status = {.size = sizeof status};
    muster_status(client, &status);
    return status;
}

MusterMatch match_of(const MusterClient *client)
{
    MusterMatch match = {.size = sizeof match};
    muster_match(client, &match);
    return match;
}

MusterClient *try_join(MusterOptions options)
{
    options.size = sizeof options;
    MusterClient *client = clients[client_count++] = muster_connect(&options);
    AWAIT(status_of(client).state != MUSTER_CONNECTING);
    return client;
}

MusterClient *join(MusterOptions options)
{
    MusterClient *client = try_join(options);
    cr_assert_eq(status_of(client).state, MUSTER_JOINED, "%s", status_of(client).reason_text);
    return client;
}

void expect_failure(Process *process, int status, const char *part)
{
    cr_expect_eq(process_status(process), status, "%s", process_stderr(process));
    const char *said = process_stderr(process);
    expect_in(said, part);
}

float speed_of_tough(const MusterClient *client)
{
    MusterType type = {.size = sizeof type};
    for (uint32_t i = 0; muster_type(client, i, &type); i++) {
        if (strcmp(type.name, "tough") == 0) {
            return type.speed;
        }
    }
    return 0;
}
