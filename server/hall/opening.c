/* From a request to an open room. The loading is done on a file thread. */
#include "internal.h"

#include "common/text.h"
#include "report/trace.h"
#include "store/recorder.h"
#include "store/save.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct Load {
    Room *room;
    Opening opening; /* of its texts, only `trace` and `record` are still valid */
    Roster roster;
    bool resumed, opened;
    Error err;
} Load;

static bool is_demo(const char *name)
{
    for (size_t i = 0; scenario_demo_name(i); i++) {
        if (strcmp(name, scenario_demo_name(i)) == 0) {
            return true;
        }
    }
    return false;
}

Scenario *origin_load(const Origin *origin, const HallConfig *config, Error *err)
{
    char rate[32];
    snprintf(rate, sizeof rate, "tick_rate=%u", config->tick_rate);
    ScenarioOptions options = {.seed = origin->seeded ? &origin->seed : NULL,
                               .overrides = (const char *[]){rate},
                               .override_count = config->tick_rate != 0};
    if (origin->confined && !config->scenario_folder && !is_demo(origin->path)) {
        error_set(err, "\"%s\" is not a demo, and the server has no --scenario-folder",
                  origin->path);
        return NULL;
    }
    if (origin->confined) {
        /* With no folder, one that can hold no file keeps a demo's name from finding one. */
        options.folder = config->scenario_folder ? config->scenario_folder : "/dev/null";
    }
    return scenario_load(origin->path, &options, err);
}

static void make_match(Room *room, SimWorld *world, MatchOptions options)
{
    options.ticked = room_ticked;
    options.context = room;
    room->match = match_create(world, &options);
}

static void take_save(Room *room, Save *save, MatchOptions options)
{
    room->scenario = save->scenario;
    make_match(room, save->world, options);
    save->scenario = NULL;
    save->world = NULL;
}

static bool resume_from(Load *load, const char *path)
{
    Room *room = load->room;
    Save save;
    if (!save_read(path, &save, &load->err)) {
        return false;
    }
    Roster *roster = &load->roster;
    bool sound = roster_read(reader_over(save.extra.data, save.extra.size), roster, &load->err);
    if (sound) {
        take_save(room, &save, load->opening.standing ? load->opening.options : roster->options);
        sound = match_load_members(room->match, &roster->members, &load->err);
    }
    if (!sound) {
        error_add_context(&load->err, "%s", path);
        roster_free(roster);
        room_release_match(room);
        room_release_scenario(room);
    }
    save_free(&save);
    return sound;
}

/* The next save would overwrite it, and someone may yet want it. */
static void set_aside(Load *load, const char *path)
{
    ByteWriter aside = {0};
    write_format(&aside, "%s.%lld.bad", path, (long long)time(NULL));
    bool moved = rename(path, (char *)aside.data) == 0;
    log_write(load->room->hall->log, LOG_ERROR, load->room->name,
              "cannot resume: %s; the file is %s", load->err.text,
              moved ? (char *)aside.data : path);
    writer_free(&aside);
}

static bool try_resume(Load *load)
{
    const Room *room = load->room;
    if (!load->opening.resume || !room->hall->config.state_folder) {
        return false;
    }
    char *path = state_path(room->hall, room->name);
    if (access(path, F_OK) == 0) {
        load->resumed = resume_from(load, path);
        if (!load->resumed) {
            set_aside(load, path);
        }
    }
    free(path);
    return load->resumed;
}

static bool start_from_save(Load *load)
{
    Room *room = load->room;
    if (room->origin.seeded || room->hall->config.tick_rate != 0) {
        return FAIL(&load->err, "%s: a save has its own seed and tick rate", room->origin.path);
    }
    Save save;
    if (!save_read(room->origin.path, &save, &load->err)) {
        return false;
    }
    take_save(room, &save, load->opening.options);
    save_free(&save);
    return true;
}

/* A later round comes with the last one's scenario, to fall back on if the files are now broken. */
static bool read_scenario(Load *load)
{
    Room *room = load->room;
    if (!room->origin.path || room->origin.is_save) {
        return room->scenario || FAIL(&load->err, "there is no save to resume it from");
    }
    Scenario *scenario = origin_load(&room->origin, &room->hall->config, &load->err);
    if (scenario) {
        room_release_scenario(room);
        room->scenario = scenario;
        room_log_warnings(room, scenario);
    } else if (room->scenario) {
        log_write(room->hall->log, LOG_ERROR, room->name, "starting again with the old values: %s",
                  load->err.text);
    }
    return room->scenario != NULL;
}

static bool start_afresh(Load *load)
{
    Room *room = load->room;
    if (!room->scenario && room->origin.is_save) {
        return start_from_save(load);
    }
    if (!read_scenario(load)) {
        return false;
    }
    const SimDefs *defs = scenario_defs(room->scenario);
    uint64_t id_secret = 0;
    if (defs->fog) {
        secrets_random(&id_secret, sizeof id_secret);
    }
    SimWorld *world = sim_world_create(defs, id_secret, &load->err);
    if (world) {
        make_match(room, world, load->opening.options);
    }
    return world != NULL;
}

void room_log_warnings(const Room *room, const Scenario *scenario)
{
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    for (size_t i = 0; i < count; i++) {
        log_write(room->hall->log, LOG_WARNING, room->name, "%s", warnings[i]);
    }
}

static bool start_writing(Load *load)
{
    Room *room = load->room;
    const Opening *opening = &load->opening;
    const SimWorld *world = match_world(room->match);
    if (opening->trace) {
        room->trace =
            trace_open(opening->trace, opening->trace_every ? opening->trace_every : 1, &load->err);
        if (!room->trace || !trace_tick(room->trace, world, &load->err)) {
            room->trace_failed = room->trace != NULL; /* or closing it would say so again */
            return false;
        }
    }
    if (!opening->record && !room->hall->config.record_folder) {
        return true;
    }
    char *path = opening->record ? strdup(opening->record) : record_path(room->hall, room->name);
    room->recorder = recorder_create(path, room->scenario, world, &load->err);
    free(path);
    if (!room->recorder && !opening->record) {
        /* A full disk is no reason to keep players out. */
        room_report_loss(room, &room->recorder_failed, &load->err);
        return true;
    }
    return room->recorder != NULL;
}

static void run_load(void *argument)
{
    Load *load = argument;
    Origin *origin = &load->room->origin;
    origin->is_save = origin->path && !origin->confined && save_is_at(origin->path);
    load->opened = (try_resume(load) || start_afresh(load)) && start_writing(load);
}

static void adopt_roster(Room *room, Roster *roster)
{
    Hall *hall = room->hall;
    room->options = room->standing ? room->options : roster->options;
    room->standing |= roster->standing;
    for (uint32_t i = 0; i < roster->guests.count; i++) {
        Guest *guest = guest_add(room);
        *guest = *roster->guests.items[i];
        guest->room = room;
        guest->away_since_us = hall->now_us;
        guest_describe(guest);
    }
    for (uint32_t i = 0; i < roster->spent.count; i++) {
        memcpy(roster->spent.items[i].match, room->name, NAME_SIZE);
        ARRAY_PUSH(&hall->spent, roster->spent.items[i]);
    }
}

static void announce(Load *load)
{
    Room *room = load->room;
    Hall *hall = room->hall;
    room->status = match_status(room->match);
    room->saving.tick = room->status.tick;
    room->saving.begun_us = room->empty_since_us = hall->now_us;
    room->saving.guests_changed = !room->standing && !load->resumed; /* nothing else recalls it */
    copy_name(room->scenario_name, scenario_name(room->scenario), SIZE_MAX);
    hall->counters.matches_started++;
    hall->scenario_changes++;
    log_write(hall->log, LOG_INFO, room->name, "%s at tick %u with %u units and %u seats",
              load->resumed ? "resumed" : "opened", room->status.tick, room->status.units,
              room->status.seats);
}

static void finish_load(void *argument)
{
    Load *load = argument;
    Room *room = load->room;
    room->busy = false;
    if (load->resumed) {
        adopt_roster(room, &load->roster);
    }
    if (load->opened) {
        room->stage = room->stage == ROOM_LOADING ? ROOM_OPEN : room->stage;
        announce(load);
        reply_with(load->opening.reply, HALL_DONE, room->name);
    } else {
        room->stillborn = true;
        room_end(room, FATE_FORGET, REASON_NO_SUCH_MATCH);
        log_write(room->hall->log, LOG_ERROR, room->name, "%s", load->err.text);
        reply_with(load->opening.reply, HALL_BAD_REQUEST, load->err.text);
    }
    roster_free(&load->roster);
    free(load);
}

Room *room_create(Hall *hall, const Opening *opening)
{
    Room *room = memory_alloc(1, sizeof *room);
    *room = (Room){.hall = hall,
                   .standing = opening->standing,
                   .origin = opening->origin,
                   .options = opening->options,
                   .scenario = opening->scenario,
                   .busy = true,
                   .created_us = hall->now_us,
                   .over_since_us = NEVER};
    room->origin.path = opening->origin.path ? strdup(opening->origin.path) : NULL;
    copy_name(room->name, opening->name, NAME_SIZE);

    Load *load = memory_alloc(1, sizeof *load);
    load->room = room;
    load->opening = *opening;
    room->turn = (Task){.work = run_load, .finish = finish_load, .argument = load};
    task_start(hall, hall->tasks.files, &room->turn);
    return room;
}

static bool is_good_name(const char *name)
{
    for (const char *each = name; *each; each++) {
        if ((unsigned char)*each < ' ' || *each == '\x7f' || *each == '/') {
            return false;
        }
    }
    return *name && strlen(name) < NAME_SIZE && utf8_is_valid(name);
}

HallResult room_open(Hall *hall, const Opening *opening, Error *err)
{
    if (!is_good_name(opening->name)) {
        error_set(err,
                  "a match's name is 1 to %d bytes of UTF-8, with no slash or control character",
                  NAME_SIZE - 1);
        return HALL_BAD_REQUEST;
    }
    if (hall_find_room(hall, opening->name)) {
        error_set(err, "there is already a match called \"%s\"", opening->name);
        return HALL_CONFLICT;
    }
    const char *hindrance = hall_why_not_ready(hall);
    if (hindrance) {
        hall->counters.matches_refused++;
        error_set(err, "the server takes no new match: it is %s", hindrance);
        return HALL_UNAVAILABLE;
    }
    Room *room = room_create(hall, opening);
    ARRAY_PUSH(&hall->rooms, room);
    return HALL_DONE;
}

HallResult hall_host(Hall *hall, const StandingMatch *standing, HallReply reply, Error *err)
{
    const char *source = standing->source ? standing->source : "match";
    const char *file = strrchr(source, '/') ? strrchr(source, '/') + 1 : source;
    const char *dot = strrchr(file, '.');
    char name[NAME_SIZE];
    copy_name(name, *file ? file : "match", dot && dot > file ? (size_t)(dot - file) : SIZE_MAX);

    Opening opening = {.name = standing->name ? standing->name : name,
                       .origin = {.path = (char *)standing->source,
                                  .seeded = standing->seed != NULL,
                                  .seed = standing->seed ? *standing->seed : 0},
                       .scenario = standing->scenario,
                       .standing = true,
                       .resume = !standing->scenario,
                       .options = hall->config.match,
                       .trace = standing->trace,
                       .record = standing->record,
                       .trace_every = standing->trace_every,
                       .reply = reply};
    return room_open(hall, &opening, err);
}
