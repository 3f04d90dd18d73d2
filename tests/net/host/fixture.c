#include "fixture.h"

#include "proto/game.h"
#include "support/files.h"

#include <string.h>
#include <time.h>

enum {
    STEP_MS = 5
};

HostFixture fixture;

void fixture_begin(void)
{
    simnet_start(1);
    cr_assert(secrets_init());
    fixture.config = host_default_config();
    fixture.config.clock_us = simnet_now_us;
}

void fixture_end(void)
{
    for (uint32_t i = 0; i < fixture.client_count; i++) {
        link_close(fixture.clients[i].link);
    }
    host_destroy(fixture.host);
    simnet_stop();
}

Host *host(void)
{
    Error err;
    fixture.host = fixture.host ? fixture.host : host_create(&fixture.config, &err);
    cr_assert_not_null(fixture.host, "%s", err.text);
    return fixture.host;
}

void stop_host(void)
{
    host_stop(fixture.host);
    for (int waited = 0; waited < 5000 && !host_is_finished(fixture.host); waited += STEP_MS) {
        run_ms(STEP_MS);
    }
    cr_assert(host_is_finished(fixture.host));
    host_destroy(fixture.host);
    fixture.host = NULL;
}

const char *scenario_file(const char *name, int width, const char *more)
{
    char text[2048];
    snprintf(text, sizeof text,
             "{'map': {'size': [%d, 8]}, %s"
             " 'teams': [{'name': 'blue', 'seats': 2}, {'name': 'crimson', 'seats': 1}],"
             " 'types': {'tough': {'base': 'soldier', 'hp': 100000}},"
             " 'units': [{'type': 'tough', 'team': 'blue', 'count': 3, 'area': [0, 0, 3, 8]},"
             "           {'type': 'tough', 'team': 'crimson', 'count': 3, 'area': [5, 0, 3, 8]}]}",
             width, more);
    return json_file(name, text);
}

static void record_answer(void *context, HostResult result, const char *message)
{
    RecordedReply *answer = context;
    answer->calls++;
    answer->result = result;
    snprintf(answer->message, sizeof answer->message, "%s", message);
}

HostReply reply_into(RecordedReply *answer)
{
    *answer = (RecordedReply){0};
    return (HostReply){record_answer, answer};
}

void host_file(const char *name, const char *path)
{
    RecordedReply answer;
    Error err;
    StandingMatch match = {.name = name, .source = path};
    cr_assert_eq(host_add_standing_match(host(), &match, reply_into(&answer), &err), HOST_DONE,
                 "%s", err.text);
    host_step(host());
    cr_assert(answer.calls == 1 && answer.result == HOST_DONE, "%s", answer.message);
}

void host_duel(const char *name)
{
    host_file(name, scenario_file("standing.json", 16, ""));
}

static void poll_client(Client *client)
{
    simnet_use_machine(client->machine);
    link_poll(client->link, simnet_now_ms());
    Channel channel;
    for (Message message; link_receive(client->link, &message, &channel);) {
        client->messages++;
        client->snapshots += message.type == MESSAGE_SNAPSHOT;
        if (message.type == MESSAGE_SETUP) {
            Setup setup = setup_read(&message.body);
            client->map_width = setup.width;
            client->team = setup.team;
            client->seat = setup.seat;
        }
    }
}

void run_ms(uint32_t duration)
{
    for (uint32_t passed = 0; passed < duration; passed += STEP_MS) {
        simnet_advance_us(STEP_MS * 1000);
        if (fixture.host) {
            host_step(fixture.host);
        }
        for (uint32_t i = 0; i < fixture.client_count; i++) {
            if (fixture.clients[i].link && !fixture.clients[i].paused) {
                poll_client(&fixture.clients[i]);
            }
        }
    }
}

Client *dial(LinkConfig config)
{
    cr_assert_lt(fixture.client_count, CLIENTS_MAX);
    Client *client = &fixture.clients[fixture.client_count];
    *client = (Client){.link = link_open(&config), .machine = fixture.client_count++};
    client->status = link_status(client->link);
    return client;
}

Client *try_join(LinkConfig config)
{
    Client *client = dial(config);
    while (client->status->state == LINK_CONNECTING) {
        run_ms(STEP_MS);
    }
    run_ms(50);
    return client;
}

Client *join(LinkConfig config)
{
    Client *client = try_join(config);
    cr_assert_eq(client->status->state, LINK_JOINED, "%s", client->status->text);
    return client;
}

void leave(Client *client)
{
    link_close(client->link);
    client->link = NULL;
    client->status = NULL;
    run_ms(100);
}

void cut_off(const Client *client, bool cut)
{
    SimnetMachine *machine = simnet_machine(client->machine);
    machine->up.loss = machine->down.loss = cut;
}

HostMatchInfo match_info(const char *name)
{
    uint32_t index;
    cr_assert(host_find_match(host(), name, &index), "no match called %s", name);
    return host_match_at(host(), index);
}

KeyRing key_ring(const char *digits)
{
    char text[1024] = "", *end = text;
    for (; *digits; digits++) {
        end = (char *)memset(end, *digits, 2 * TOKEN_KEY_SIZE) + 2 * TOKEN_KEY_SIZE;
        *end++ = '\n';
    }
    KeyRing keys;
    Error err;
    cr_assert(key_ring_parse(&keys, text, &err), "%s", err.text);
    return keys;
}

const char *token_for(const KeyRing *keys, TokenClaims claims)
{
    static char text[TOKEN_TEXT_SIZE];
    claims.expires = claims.expires ? claims.expires : (uint64_t)time(NULL) + 300;
    token_issue(&keys->keys[0], &claims, text);
    return text;
}

static uint32_t overheard;

static bool listen_for(void *text, const SimnetDatagram *datagram)
{
    overheard += memmem(datagram->data, datagram->size, text, strlen(text)) != NULL;
    return true;
}

const uint32_t *overhear(const char *text)
{
    overheard = 0;
    simnet_tap(listen_for, (void *)text);
    return &overheard;
}
