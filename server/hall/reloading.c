/* An edited scenario is loaded on a file thread, and applied by a worker between two ticks. */
#include "internal.h"

#include "store/recorder.h"

#include <stdlib.h>

typedef struct Reload {
    Room *room;
    Task load;
    Scenario *scenario;
    bool applied;
    Error err;
} Reload;

static void report_failure(const Reload *reload)
{
    Hall *hall = reload->room->hall;
    hall->counters.reloads_failed++;
    log_write(hall->log, LOG_ERROR, reload->room->name, "not reloaded, so the old values stay: %s",
              reload->err.text);
}

static void load(void *argument)
{
    Reload *reload = argument;
    const Room *room = reload->room;
    reload->scenario = origin_load(&room->origin, &room->hall->config, &reload->err);
}

static void finish_load(void *argument)
{
    Reload *reload = argument;
    Reloading *reloading = &reload->room->reloading;
    reloading->under_way = false;
    if (reload->scenario) {
        if (reloading->next) {
            scenario_free(reloading->next);
        }
        reloading->next = reload->scenario;
    } else {
        report_failure(reload);
    }
    free(reload);
}

void reload_begin(Room *room)
{
    Reload *reload = memory_alloc(1, sizeof *reload);
    reload->room = room;
    reload->load = (Task){.work = load, .finish = finish_load, .argument = reload};
    room->reloading.under_way = true;
    task_start(room->hall, room->hall->tasks.files, &reload->load);
}

static void apply(void *argument)
{
    Reload *reload = argument;
    Room *room = reload->room;
    reload->applied = match_reload(room->match, scenario_defs(reload->scenario), &reload->err);
    Error err;
    if (reload->applied && room->recorder &&
        !recorder_reload(room->recorder, reload->scenario, match_world(room->match), &err)) {
        room_report_loss(room, &room->recorder_failed, &err);
    }
}

static void finish_apply(void *argument)
{
    Reload *reload = argument;
    Room *room = reload->room;
    Hall *hall = room->hall;
    if (reload->applied) {
        scenario_free(room->scenario);
        room->scenario = reload->scenario;
        room->saving.outdated = true;
        hall->counters.reloads++;
        hall->scenario_changes++;
        room_log_warnings(room, room->scenario);
        log_write(hall->log, LOG_INFO, room->name, "reloaded at tick %u", room->status.tick);
    } else {
        scenario_free(reload->scenario);
        report_failure(reload);
    }
    room_take_back(room);
    free(reload);
}

void reload_apply(Room *room)
{
    Reload *reload = memory_alloc(1, sizeof *reload);
    reload->room = room;
    reload->scenario = room->reloading.next;
    room->reloading.next = NULL;
    room_lend(room, apply, finish_apply, reload);
}
