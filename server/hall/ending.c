/* When a room ends, and taking it apart off the hall's thread. */
#include "internal.h"

#include "report/trace.h"
#include "sim/state.h"
#include "store/recorder.h"
#include "store/save.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Teardown {
    Room *room;
    RoomFate fate;
    char *path;        /* in the state folder, if there is one */
    ByteWriter roster; /* if it is to be saved */
    bool saved;
    Error err;
} Teardown;

void room_end(Room *room, RoomFate fate, Reason reason)
{
    if (room->stage == ROOM_ENDING) {
        return;
    }
    room->stage = ROOM_ENDING;
    room->fate = fate;
    for (uint32_t i = 0; i < room->guests.count; i++) {
        guest_dismiss(room->guests.items[i], reason, NULL);
    }
}

static bool has_passed(const Hall *hall, uint64_t since_us, uint32_t duration_ms)
{
    return hall->now_us - since_us >= duration_ms * UINT64_C(1000);
}

void room_reap_if_due(Room *room)
{
    const Hall *hall = room->hall;
    if (room->status.phase == MATCH_OVER) {
        room->over_since_us = earlier(room->over_since_us, hall->now_us);
        if (has_passed(hall, room->over_since_us, hall->config.linger_ms)) {
            bool again = room->standing && !hall->config.once;
            room_end(room, again ? FATE_RESTART : FATE_FORGET, REASON_MATCH_OVER);
        }
    } else if (room->standing) {
        if (hall->counters.draining && room->guests.count == 0) {
            room_end(room, FATE_KEEP, REASON_SHUTDOWN);
        }
    } else if (!room->schedule.running && !room->unsettled &&
               has_passed(hall, room->empty_since_us, hall->config.abandon_ms)) {
        log_write(hall->log, LOG_INFO, room->name, "abandoned");
        room_end(room, FATE_FORGET, REASON_MATCH_OVER);
    }
}

void room_release_match(Room *room)
{
    const SimWorld *world = room->match ? match_world(room->match) : NULL;
    Error err;
    if (!trace_close(room->trace, world, &err)) {
        room_report_loss(room, &room->trace_failed, &err);
    }
    if (!recorder_close(room->recorder, world, &err)) {
        room_report_loss(room, &room->recorder_failed, &err);
    }
    if (room->match) {
        match_destroy(room->match);
    }
    room->trace = NULL;
    room->recorder = NULL;
    room->match = NULL;
}

void room_release_scenario(Room *room)
{
    if (room->scenario) {
        scenario_free(room->scenario);
    }
    room->scenario = NULL;
}

static void settle_save(Teardown *teardown)
{
    const Room *room = teardown->room;
    if (teardown->roster.size > 0) {
        ByteWriter capture = {0};
        save_capture(room->scenario, match_world(room->match), teardown->roster.data,
                     teardown->roster.size, &capture);
        teardown->saved = save_write(&capture, teardown->path, &teardown->err);
        writer_free(&capture);
    } else if (teardown->path && teardown->fate != FATE_KEEP) {
        unlink(teardown->path);
    }
}

static void run_teardown(void *argument)
{
    Teardown *teardown = argument;
    Room *room = teardown->room;
    if (!room->stillborn) {
        const SimWorld *world = match_world(room->match);
        log_write(room->hall->log, LOG_INFO, room->name, "closed at tick %u with hash %016llx",
                  sim_tick(world), (unsigned long long)sim_world_hash(world));
        settle_save(teardown);
    }
    room_release_match(room);
    if (teardown->fate != FATE_RESTART) {
        room_release_scenario(room);
    }
}

static Room *start_next_round(Room *room)
{
    Opening opening = {.name = room->name,
                       .origin = room->origin,
                       .scenario = room->scenario,
                       .standing = true,
                       .options = room->options};
    room->scenario = NULL;
    return room_create(room->hall, &opening);
}

static void free_room(Room *room)
{
    room_release_scenario(room);
    if (room->reloading.next) {
        scenario_free(room->reloading.next);
    }
    guests_free(&room->guests);
    writer_free(&room->inbox);
    writer_free(&room->delivery);
    free(room->origin.path);
    free(room);
}

/* The order is kept, since the first standing match is the default. */
static void vacate(Room *room)
{
    Hall *hall = room->hall;
    uint32_t index = 0;
    hall_find_match(hall, room->name, &index);
    Room **place = &hall->rooms.items[index];
    if (room->fate == FATE_RESTART && !hall->stopping && !hall->counters.draining) {
        *place = start_next_round(room);
    } else {
        memmove(place, place + 1, (--hall->rooms.count - index) * sizeof(Room *));
    }
    hall->emptied_us = hall->now_us;
    hall->scenario_changes++;
    free_room(room);
}

static void finish_teardown(void *argument)
{
    Teardown *teardown = argument;
    Room *room = teardown->room;
    Hall *hall = room->hall;
    if (teardown->roster.size > 0) {
        saving_report(room, &room->saving.replies, teardown->saved ? NULL : &teardown->err,
                      teardown->path, LOG_INFO);
        hall->lost_data |= !teardown->saved;
    }
    saving_answer(&room->saving.replies, HALL_CONFLICT, "the match ended first");
    hall->lost_data |= room->trace_failed || room->recorder_failed;
    hall->counters.matches_ended += !room->stillborn;
    vacate(room);
    writer_free(&teardown->roster);
    free(teardown->path);
    free(teardown);
}

void room_dismantle(Room *room)
{
    Hall *hall = room->hall;
    Teardown *teardown = memory_alloc(1, sizeof *teardown);
    teardown->room = room;
    teardown->fate = room->fate;
    if (hall->config.state_folder && !room->stillborn) {
        teardown->path = state_path(hall, room->name);
        if (room->fate == FATE_KEEP && (saving_is_stale(room) || room->saving.wanted)) {
            roster_write(room, &teardown->roster);
        }
    }
    room->busy = true;
    room->turn = (Task){.work = run_teardown, .finish = finish_teardown, .argument = teardown};
    task_start(hall, hall->tasks.files, &room->turn);
}
