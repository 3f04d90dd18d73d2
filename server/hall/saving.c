/* A save is captured by a worker between two ticks, and compressed and written while they go on. */
#include "internal.h"

#include "store/save.h"

#include <stdlib.h>

enum {
    /* After a crash, only those in the save can retake their seats, so a join is saved soon. */
    ROSTER_SAVE_US = 5000000
};

typedef struct Snapshot {
    Room *room;
    Task write;
    ByteWriter roster, capture;
    char *path;
    Replies replies;
    bool saved;
    Error err;
} Snapshot;

bool saving_is_stale(const Room *room)
{
    return room->saving.guests_changed || room->saving.outdated ||
           room->saving.tick != room->status.tick;
}

void saving_review(Room *room)
{
    const Hall *hall = room->hall;
    uint64_t interval_us = hall->config.save_every_ms * UINT64_C(1000);
    if (room->saving.guests_changed) {
        interval_us = earlier(interval_us, ROSTER_SAVE_US);
    }
    room->saving.wanted |= hall->config.state_folder && saving_is_stale(room) &&
                           hall->now_us - room->saving.begun_us >= interval_us;
}

void saving_answer(Replies *replies, HallResult result, const char *message)
{
    Replies waiting = *replies;
    *replies = (Replies){0};
    for (uint32_t i = 0; i < waiting.count; i++) {
        reply_with(waiting.items[i], result, message);
    }
    free(waiting.items);
}

void saving_report(Room *room, Replies *replies, const Error *failure, const char *path,
                   LogLevel level)
{
    Hall *hall = room->hall;
    if (failure) {
        hall->counters.saves_failed++;
        room->saving.outdated = true;
        log_write(hall->log, LOG_ERROR, room->name, "cannot save: %s", failure->text);
        saving_answer(replies, HALL_FAILED, failure->text);
    } else {
        hall->counters.saves++;
        log_write(hall->log, level, room->name, "saved to %s", path);
        saving_answer(replies, HALL_DONE, path);
    }
}

static void write_file(void *argument)
{
    Snapshot *snapshot = argument;
    snapshot->saved = save_write(&snapshot->capture, snapshot->path, &snapshot->err);
    writer_free(&snapshot->capture);
}

static void finish_file(void *argument)
{
    Snapshot *snapshot = argument;
    snapshot->room->saving.under_way = false;
    saving_report(snapshot->room, &snapshot->replies, snapshot->saved ? NULL : &snapshot->err,
                  snapshot->path, LOG_DEBUG);
    free(snapshot->path);
    free(snapshot);
}

static void capture(void *argument)
{
    Snapshot *snapshot = argument;
    const Room *room = snapshot->room;
    save_capture(room->scenario, match_world(room->match), snapshot->roster.data,
                 snapshot->roster.size, &snapshot->capture);
    writer_free(&snapshot->roster);
}

static void finish_capture(void *argument)
{
    Snapshot *snapshot = argument;
    Hall *hall = snapshot->room->hall;
    room_take_back(snapshot->room);
    snapshot->write = (Task){.work = write_file, .finish = finish_file, .argument = snapshot};
    task_start(hall, hall->tasks.files, &snapshot->write);
}

void saving_begin(Room *room)
{
    Snapshot *snapshot = memory_alloc(1, sizeof *snapshot);
    snapshot->room = room;
    snapshot->path = state_path(room->hall, room->name);
    snapshot->replies = room->saving.replies;
    roster_write(room, &snapshot->roster);
    room->saving =
        (Saving){.under_way = true, .tick = room->status.tick, .begun_us = room->hall->now_us};
    room_lend(room, capture, finish_capture, snapshot);
}
