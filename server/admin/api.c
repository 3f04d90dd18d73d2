#include "api.h"

#include "common/text.h"

#include <inttypes.h>
#include <string.h>

#define SEED_MAX INT64_C(9007199254740991) /* the last whole number that JSON keeps exact */

enum {
    TOKEN_DEFAULT_SECONDS = 300
};

static void refuse(Exchange *exchange, HostResult result, const char *why)
{
    static const int statuses[] = {[HOST_BAD_REQUEST] = 400,
                                   [HOST_MISSING] = 404,
                                   [HOST_CONFLICT] = 409,
                                   [HOST_UNAVAILABLE] = 503,
                                   [HOST_FAILED] = 500};
    http_refuse(exchange, statuses[result], why);
}

/* Answers the call if the result is a failure. */
static bool succeeded(const ApiCall *call, HostResult result, const Error *err)
{
    if (result != HOST_DONE) {
        refuse(call->exchange, result, err->text);
    }
    return result == HOST_DONE;
}

bool api_check_body(const ApiCall *call)
{
    Error err;
    json_refuse_unknown_keys(call->body);
    return succeeded(call, json_reader_check(call->reader, &err) ? HOST_DONE : HOST_BAD_REQUEST,
                     &err);
}

static void on_done(void *exchange, HostResult result, const char *message)
{
    if (result == HOST_DONE) {
        ByteWriter out = {0};
        write_format(&out, "{}");
        http_answer_json(exchange, 200, &out);
    } else {
        refuse(exchange, result, message);
    }
}

static void write_member(ByteWriter *out, const char *before, const char *key, const char *text)
{
    write_format(out, "%s\"%s\": ", before, key);
    write_json_text(out, text);
}

static const char *bool_text(bool value)
{
    return value ? "true" : "false";
}

/* Leaves the object open. */
static void write_match(ByteWriter *out, HostMatchInfo match)
{
    const MatchStatus *status = &match.status;
    write_member(out, "{", "name", match.name);
    write_member(out, ", ", "scenario", match.scenario);
    write_member(out, ", ", "state", match.state);
    write_format(out,
                 ", \"standing\": %s, \"age\": %.1f, \"tick\": %u, \"tick_rate\": %u, "
                 "\"units\": %u, \"seats\": %u, \"seats_taken\": %u, \"players\": %u, "
                 "\"spectators\": %u, \"directors\": %u",
                 bool_text(match.standing), match.age_seconds, status->tick, status->tick_rate,
                 status->units, status->seats, status->seats_taken, status->players,
                 status->spectators, status->directors);
    write_format(out, ", \"slow\": %s, \"late_ticks\": %" PRIu64, bool_text(match.slow),
                 match.late_ticks);
}

static void write_client(ByteWriter *out, HostPlayerInfo player)
{
    write_format(out, "{\"id\": %u", player.id);
    write_member(out, ", ", "name", player.name);
    write_member(out, ", ", "role", role_name(player.role));
    write_member(out, ", ", "team", player.team);
    write_member(out, ", ", "address", player.address);
    write_format(out, ", \"seat\": %u, \"connected\": %s, \"round_trip_ms\": %u}", player.seat,
                 bool_text(player.connected), player.round_trip_ms);
}

void api_list_matches(const ApiCall *call)
{

    ByteWriter out = {0};
    write_format(&out, "{\"matches\": [");
    for (uint32_t i = 0; i < host_match_count(call->host); i++) {
        write_format(&out, "%s\n  ", i > 0 ? "," : "");
        write_match(&out, host_match_at(call->host, i));
        write_format(&out, "}");
    }
    write_format(&out, "]}");
    http_answer_json(call->exchange, 200, &out);
}

void api_show_match(const ApiCall *call)
{

    uint32_t index;
    if (!host_find_match(call->host, call->match, &index)) {
        Error err;
        error_set(&err, "there is no match called \"%s\"", call->match);
        refuse(call->exchange, HOST_MISSING, err.text);
        return;
    }
    ByteWriter out = {0};
    write_match(&out, host_match_at(call->host, index));
    write_format(&out, ", \"clients\": [");
    for (uint32_t i = 0, shown = 0; i < host_player_count(call->host, index); i++) {
        HostPlayerInfo player = host_player_at(call->host, index, i);
        if (player.id != 0) {
            write_format(&out, "%s\n  ", shown++ > 0 ? "," : "");
            write_client(&out, player);
        }
    }
    write_format(&out, "]}");
    http_answer_json(call->exchange, 200, &out);
}

static void on_created(void *exchange, HostResult result, const char *message)
{
    if (result == HOST_DONE) {
        http_answer_member(exchange, 201, "name", message);
    } else {
        refuse(exchange, result, message);
    }
}

static MatchOptions read_options(Json *body, MatchOptions options)
{
    options.snapshot_rate = json_int(json_get(body, "snapshot_rate"), 1, MATCH_MAX_SNAPSHOT_RATE,
                                     options.snapshot_rate);
    Json *spectators = json_get(body, "spectators");
    if (spectators) {
        options.spectators = json_bool(spectators, false) ? SPECTATORS_ALLOWED : SPECTATORS_REFUSED;
    }
    return options;
}

void api_create_match(const ApiCall *call)
{
    Json *name = json_get(call->body, "name"), *seed = json_get(call->body, "seed");
    uint64_t seed_value = json_int(seed, 0, SEED_MAX, 0);
    MatchOptions options = read_options(call->body, host_config(call->host)->match);
    const HostMatchRequest request = {.name = json_text(name, NULL),
                                      .scenario = json_text(json_need(call->body, "scenario"), ""),
                                      .seed = seed ? &seed_value : NULL,
                                      .options = &options};
    if (request.name && (strcmp(request.name, ".") == 0 || strcmp(request.name, "..") == 0)) {
        json_fail(name, "no URL could name a match called \"%s\"", request.name);
    }
    Error err;
    if (api_check_body(call)) {
        HostReply reply = {on_created, call->exchange};
        succeeded(call, host_create_match(call->host, &request, reply, &err), &err);
    }
}

static void on_saved(void *exchange, HostResult result, const char *message)
{
    if (result == HOST_DONE) {
        http_answer_member(exchange, 200, "file", message);
    } else {
        refuse(exchange, result, message);
    }
}

void api_save_match(const ApiCall *call)
{
    Error err;
    HostReply reply = {on_saved, call->exchange};
    succeeded(call, host_save_match(call->host, call->match, reply, &err), &err);
}

void api_end_match(const ApiCall *call)
{
    Error err;
    HostReply reply = {on_done, call->exchange};
    succeeded(call, host_end_match(call->host, call->match, reply, &err), &err);
}

static void read_text(const Json *value, char *out, int capacity)
{
    if (snprintf(out, capacity, "%s", json_text(value, "")) >= capacity) {
        json_fail(value, "it may have at most %d bytes", capacity - 1);
    }
}

void api_issue_token(const ApiCall *call)
{
    const char *roles[ROLE_COUNT];
    for (Role role = 0; role < ROLE_COUNT; role++) {
        roles[role] = role_name(role);
    }
    TokenClaims claims = {
        .role = json_choice(json_get(call->body, "role"), "role", roles, ROLE_COUNT, ROLE_PLAYER)};
    snprintf(claims.match, sizeof claims.match, "%s", call->match);
    read_text(json_get(call->body, "player"), claims.player, sizeof claims.player);
    read_text(json_get(call->body, "team"), claims.team, sizeof claims.team);
    uint32_t seconds =
        json_int(json_get(call->body, "seconds"), 1, TOKEN_MAX_SECONDS, TOKEN_DEFAULT_SECONDS);

    char token[TOKEN_TEXT_SIZE];
    Error err;
    if (api_check_body(call) &&
        succeeded(call, host_issue_token(call->host, &claims, seconds, token, &err), &err)) {
        ByteWriter out = {0};
        write_member(&out, "{", "token", token);
        write_format(&out, ", \"expires\": %" PRIu64 "}", claims.expires);
        http_answer_json(call->exchange, 201, &out);
    }
}

void api_kick(const ApiCall *call)
{
    MemberId id = json_int(json_need(call->body, "id"), 1, UINT32_MAX, 0);
    char message[REASON_TEXT_SIZE];
    read_text(json_get(call->body, "message"), message, sizeof message);
    Error err;
    if (api_check_body(call)) {
        HostReply reply = {on_done, call->exchange};
        succeeded(call,
                  host_kick(call->host, call->match, id, *message ? message : NULL, reply, &err),
                  &err);
    }
}

void api_drain(const ApiCall *call)
{
    host_drain(call->host);
    on_done(call->exchange, HOST_DONE, "");
}
