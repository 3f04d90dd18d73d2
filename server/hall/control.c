#include "internal.h"

#include <string.h>
#include <time.h>

#define STALL_US (5 * SECOND_US)

uint32_t hall_match_count(const Hall *hall)
{
    return hall->rooms.count;
}

HallMatchInfo hall_match_at(const Hall *hall, uint32_t index)
{
    const Room *room = hall->rooms.items[index];
    const char *const states[] = {[ROOM_LOADING] = "loading",
                                  [ROOM_OPEN] = match_phase_name(room->status.phase),
                                  [ROOM_ENDING] = "ending"};
    return (HallMatchInfo){.name = room->name,
                           .scenario = room->scenario_name,
                           .state = states[room->stage],
                           .standing = room->standing,
                           .age_seconds = (double)(hall->now_us - room->created_us) / SECOND_US,
                           .status = room->status};
}

bool hall_find_match(const Hall *hall, const char *name, uint32_t *index)
{
    for (uint32_t i = 0; i < hall->rooms.count; i++) {
        if (strcmp(hall->rooms.items[i]->name, name) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

HallResult hall_create_match(Hall *hall, const HallMatchRequest *request, HallReply reply,
                             Error *err)
{
    uint64_t random;
    char random_name[NAME_SIZE];
    secrets_random(&random, sizeof random);
    snprintf(random_name, sizeof random_name, "%016llx", (unsigned long long)random);
    Opening opening = {
        .name = request->name ? request->name : random_name,
        .origin = {.path = (char *)(request->scenario ? request->scenario : SCENARIO_DEFAULT_DEMO),
                   .confined = true,
                   .seeded = request->seed != NULL,
                   .seed = request->seed ? *request->seed : 0},
        .options = request->options ? *request->options : hall->config.match,
        .reply = reply};
    return room_open(hall, &opening, err);
}

/* A room that is at a stage from `earliest` to open. */
static HallResult find_room(const Hall *hall, const char *name, RoomStage earliest, Room **room,
                            Error *err)
{
    *room = hall_find_room(hall, name);
    if (!*room) {
        error_set(err, "there is no match called \"%s\"", name);
        return HALL_NOT_FOUND;
    }
    if ((*room)->stage < earliest || (*room)->stage == ROOM_ENDING) {
        error_set(err, "the match is %s", (*room)->stage == ROOM_ENDING ? "ending" : "loading");
        return HALL_CONFLICT;
    }
    return HALL_DONE;
}

HallResult hall_save_match(Hall *hall, const char *name, HallReply reply, Error *err)
{
    Room *room;
    HallResult result = find_room(hall, name, ROOM_OPEN, &room, err);
    if (result != HALL_DONE) {
        return result;
    }
    if (!hall->config.state_folder) {
        error_set(err, "the server has no --state-folder to save to");
        return HALL_BAD_REQUEST;
    }
    room->saving.wanted = true;
    ARRAY_PUSH(&room->saving.replies, reply);
    tasks_wake(&hall->tasks);
    return HALL_DONE;
}

HallResult hall_end_match(Hall *hall, const char *name, Error *err)
{
    Room *room;
    HallResult result = find_room(hall, name, ROOM_LOADING, &room, err);
    if (result == HALL_DONE) {
        log_write(hall->log, LOG_INFO, name, "ended by the operator");
        room_end(room, FATE_FORGET, REASON_MATCH_OVER);
        tasks_wake(&hall->tasks);
    }
    return result;
}

uint32_t hall_player_count(const Hall *hall, uint32_t match)
{
    return hall->rooms.items[match]->guests.count;
}

HallPlayerInfo hall_player_at(const Hall *hall, uint32_t match, uint32_t index)
{
    const Guest *guest = hall->rooms.items[match]->guests.items[index];
    NetPeerInfo peer =
        guest->connection ? net_peer_info(guest->connection) : (NetPeerInfo){"", 0, 0};
    return (HallPlayerInfo){.id = guest->member,
                            .name = guest->name,
                            .team = guest->team,
                            .role = guest->role,
                            .seat = guest->seat,
                            .connected = guest->connection != NULL,
                            .address = peer.address,
                            .round_trip_ms = peer.round_trip_ms};
}

HallResult hall_kick(Hall *hall, const char *match, MemberId player, const char *text, Error *err)
{
    Room *room;
    HallResult result = find_room(hall, match, ROOM_OPEN, &room, err);
    if (result != HALL_DONE) {
        return result;
    }
    Guest *guest = guest_find(room, player);
    if (!guest || guest->change == GUEST_LEFT) {
        error_set(err, "the match has no player %u", player);
        return HALL_NOT_FOUND;
    }
    guest_dismiss(guest, REASON_KICKED, text);
    tasks_wake(&hall->tasks);
    return HALL_DONE;
}

HallResult hall_issue_token(const Hall *hall, TokenClaims *claims, uint32_t seconds,
                            char text[TOKEN_TEXT_SIZE], Error *err)
{
    if (hall->config.keys.count == 0) {
        error_set(err, "the server has no key, so it is open and takes no tokens");
        return HALL_BAD_REQUEST;
    }
    if (seconds < 1 || seconds > TOKEN_MAX_SECONDS) {
        error_set(err, "a token lasts from 1 to %d seconds", TOKEN_MAX_SECONDS);
        return HALL_BAD_REQUEST;
    }
    Room *room;
    HallResult result = find_room(hall, claims->match, ROOM_LOADING, &room, err);
    if (result == HALL_DONE) {
        copy_name(claims->server, hall->config.name, NAME_SIZE);
        claims->expires = (uint64_t)time(NULL) + seconds;
        token_issue(&hall->config.keys.keys[0], claims, text);
    }
    return result;
}

const HallConfig *hall_config(const Hall *hall)
{
    return &hall->config;
}

void hall_drain(Hall *hall)
{
    if (!hall->counters.draining) {
        log_write(hall->log, LOG_INFO, NULL, "draining; matches left: %u", hall->rooms.count);
    }
    hall->counters.draining = true;
    tasks_wake(&hall->tasks);
}

bool hall_is_alive(const Hall *hall)
{
    uint64_t now_us = hall->config.clock_us();
    for (uint32_t i = 0; i < hall->rooms.count; i++) {
        const Room *room = hall->rooms.items[i];
        if (room->stage == ROOM_OPEN && room->busy && now_us - room->busy_since_us > STALL_US) {
            return false;
        }
    }
    return true;
}

const char *hall_why_not_ready(const Hall *hall)
{
    if (hall->stopping) {
        return "stopping";
    }
    if (hall->counters.draining) {
        return "draining";
    }
    if (hall->counters.overloaded) {
        return "overloaded";
    }
    return hall->rooms.count >= hall->config.max_matches ? "full" : NULL;
}

HallCounters hall_counters(const Hall *hall)
{
    HallCounters counters = hall->counters;
    counters.net = *net_host_counters(hall->net);
    counters.matches = hall->rooms.count;
    for (uint32_t i = 0; i < hall->rooms.count; i++) {
        const Room *room = hall->rooms.items[i];
        counters.units += room->status.units;
        counters.players += room->status.players;
        counters.spectators += room->status.spectators;
        counters.directors += room->status.directors;
        for (uint32_t j = 0; j < room->guests.count; j++) {
            counters.away += !room->guests.items[j]->connection;
        }
    }
    return counters;
}
