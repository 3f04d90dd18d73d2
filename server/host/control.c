#include "internal.h"

#include <time.h>

uint32_t host_match_count(const Host *host)
{
    return host->matches.count;
}

HostMatchInfo host_match_at(const Host *host, uint32_t index)
{
    const HostedMatch *hosted = host->matches.items[index];
    const char *const states[] = {[HOSTED_LOADING] = "loading",
                                  [HOSTED_OPEN] = match_phase_name(hosted->status.phase),
                                  [HOSTED_ENDING] = "ending"};
    return (HostMatchInfo){.name = hosted->name,
                           .scenario = hosted->scenario_name,
                           .state = states[hosted->stage],
                           .standing = hosted->standing,
                           .slow = load_is_slow(hosted),
                           .late_ticks = hosted->late_ticks,
                           .age_seconds = (double)(host->now_us - hosted->created_us) / SECOND_US,
                           .status = hosted->status};
}

HostResult host_create_match(Host *host, const HostMatchRequest *request, HostReply reply,
                             Error *err)
{
    uint64_t random;
    char random_name[NAME_SIZE];
    secrets_random(&random, sizeof random);
    snprintf(random_name, sizeof random_name, "%016llx", (unsigned long long)random);
    Opening opening = {
        .name = request->name ? request->name : random_name,
        .source = {.path = (char *)(request->scenario ? request->scenario : SCENARIO_DEFAULT_DEMO),
                   .confined = true,
                   .seeded = request->seed != NULL,
                   .seed = request->seed ? *request->seed : 0},
        .options = request->options ? *request->options : host->config.match,
        .reply = reply};
    return hosted_open(host, &opening, err);
}

/* A match that is at a stage from `earliest` to open. */
static HostResult find_match(const Host *host, const char *name, HostedStage earliest,
                             HostedMatch **hosted, Error *err)
{
    *hosted = hosted_find(host, name);
    if (!*hosted) {
        error_set(err, "there is no match called \"%s\"", name);
        return HOST_MISSING;
    }
    if ((*hosted)->stage < earliest || (*hosted)->stage == HOSTED_ENDING) {
        error_set(err, "the match is %s", (*hosted)->stage == HOSTED_ENDING ? "ending" : "loading");
        return HOST_CONFLICT;
    }
    return HOST_DONE;
}

static void reply_once_saved(HostedMatch *hosted, HostReply reply)
{
    if (hosted->host->config.state_folder) {
        Saving *saving = &hosted->saving;
        saving->wanted = true;
        saving->asked_us = saving->replies.count > 0 ? saving->asked_us : hosted->host->now_us;
        ARRAY_PUSH(&saving->replies, reply);
    } else {
        reply_with(reply, HOST_DONE, "");
    }
    tasks_wake(&hosted->host->tasks);
}

HostResult host_save_match(Host *host, const char *name, HostReply reply, Error *err)
{
    HostedMatch *hosted;
    HostResult result = find_match(host, name, HOSTED_OPEN, &hosted, err);
    if (result != HOST_DONE) {
        return result;
    }
    if (!host->config.state_folder) {
        error_set(err, "the server has no --state-folder to save to");
        return HOST_BAD_REQUEST;
    }
    reply_once_saved(hosted, reply);
    return HOST_DONE;
}

HostResult host_end_match(Host *host, const char *name, HostReply reply, Error *err)
{
    HostedMatch *hosted;
    HostResult result = find_match(host, name, HOSTED_LOADING, &hosted, err);
    if (result == HOST_DONE) {
        log_write(host->log, LOG_INFO, name, "ended by the operator");
        hosted_end(hosted, AFTER_END_FORGET, REASON_MATCH_OVER);
        hosted->ending.reply = reply;
        tasks_wake(&host->tasks);
    }
    return result;
}

uint32_t host_player_count(const Host *host, uint32_t match)
{
    return host->matches.items[match]->sessions.count;
}

HostPlayerInfo host_player_at(const Host *host, uint32_t match, uint32_t index)
{
    const HostSession *session = host->matches.items[match]->sessions.items[index];
    NetPeerInfo peer =
        session->connection ? net_peer_info(session->connection) : (NetPeerInfo){.address = ""};
    return (HostPlayerInfo){.id = session->member,
                            .name = session->name,
                            .team = session->team,
                            .role = session->role,
                            .seat = session->seat,
                            .connected = session->connection != NULL,
                            .address = peer.address,
                            .round_trip_ms = peer.round_trip_ms};
}

HostResult host_kick(Host *host, const char *match, MemberId player, const char *text,
                     HostReply reply, Error *err)
{
    HostedMatch *hosted;
    HostResult result = find_match(host, match, HOSTED_OPEN, &hosted, err);
    if (result != HOST_DONE) {
        return result;
    }
    HostSession *session = session_find(hosted, player);
    if (!session || session->change == SESSION_LEFT) {
        error_set(err, "the match has no player %u", player);
        return HOST_MISSING;
    }
    session_dismiss(session, REASON_KICKED, text);
    reply_once_saved(hosted, reply);
    return HOST_DONE;
}

HostResult host_issue_token(const Host *host, TokenClaims *claims, uint32_t seconds,
                            char text[TOKEN_TEXT_SIZE], Error *err)
{
    if (host->config.keys.count == 0) {
        error_set(err, "the server has no key, so it is open and takes no tokens");
        return HOST_BAD_REQUEST;
    }
    if (seconds < 1 || seconds > TOKEN_MAX_SECONDS) {
        error_set(err, "a token lasts from 1 to %d seconds", TOKEN_MAX_SECONDS);
        return HOST_BAD_REQUEST;
    }
    HostedMatch *hosted;
    HostResult result = find_match(host, claims->match, HOSTED_LOADING, &hosted, err);
    if (result == HOST_DONE) {
        copy_name(claims->server, host->config.name, NAME_SIZE);
        claims->expires = (uint64_t)time(NULL) + seconds;
        token_issue(&host->config.keys.keys[0], claims, text);
    }
    return result;
}

const HostConfig *host_config(const Host *host)
{
    return &host->config;
}

void host_drain(Host *host)
{
    if (!host->counters.draining) {
        log_write(host->log, LOG_INFO, NULL, "draining; matches left: %u", host->matches.count);
    }
    host->counters.draining = true;
    tasks_wake(&host->tasks);
}

HostCounters host_counters(const Host *host)
{
    HostCounters counters = host->counters;
    counters.net = *net_counters(host->net);
    counters.matches = host->matches.count;
    for (uint32_t i = 0; i < host->matches.count; i++) {
        const HostedMatch *hosted = host->matches.items[i];
        counters.slow_matches += load_is_slow(hosted);
        counters.units += hosted->status.units;
        counters.players += hosted->status.players;
        counters.spectators += hosted->status.spectators;
        counters.directors += hosted->status.directors;
        for (uint32_t j = 0; j < hosted->sessions.count; j++) {
            counters.away += !hosted->sessions.items[j]->connection;
        }
    }
    return counters;
}
