/* `muster sim`: a scenario or a save, run as fast as it goes. */
#include "commands.h"

#include "common/integer.h"
#include "common/memory.h"
#include "common/text.h"
#include "platform/files.h"
#include "pool/pool.h"
#include "proto/replay.h"
#include "report/picture.h"
#include "report/summary.h"
#include "report/trace.h"
#include "sim/effects.h"
#include "sim/standing.h"
#include "store/recorder.h"
#include "store/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TICKS = 100000000 /* the time of each is kept */
};

typedef struct SimOptions {
    const char *source;
    double seconds;
    int64_t threads, trace_every;
    const char *seed;
    FlagList overrides;
    bool json, stop_at_end;
    const char *trace, *save, *record, *svg, *svg_view;
} SimOptions;

typedef struct SimRun {
    const SimOptions *settings;
    Save game;
    int64_t ticks;
    Pool *pool;
    Trace *trace;
    Recorder *recorder;
    Picture *picture;
    ARRAY(float) tick_ms;
} SimRun;

static bool load_save(SimRun *run, Error *err)
{
    const SimOptions *settings = run->settings;
    if (settings->seed || settings->overrides.count > 0) {
        return FAIL(err, "%s: a save keeps its own values, so --seed and --set do not apply",
                    settings->source);
    }
    return save_read(settings->source, &run->game, err);
}

static bool is_replay(const char *path)
{
    FILE *file = platform_file_kind(path, NULL) == FILE_KIND_REGULAR ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    ReplayReader reader;
    Error ignored;
    bool opens = replay_reader_start(&reader, file, &ignored);
    replay_reader_release(&reader);
    fclose(file);
    return opens;
}

static bool load_scenario(SimRun *run, Error *err)
{
    const SimOptions *settings = run->settings;
    if (is_replay(settings->source)) {
        return FAIL(err, "%s: this is a replay, for `muster replay` or muster-play",
                    settings->source);
    }
    uint64_t seed;
    if (settings->seed && !parse_seed(settings->seed, &seed, err)) {
        return false;
    }
    ScenarioOptions options = {
        .seed = settings->seed ? &seed : NULL,
        .overrides = settings->overrides.items,
        .override_count = settings->overrides.count,
    };
    run->game.scenario = scenario_load(settings->source, &options, err);
    if (!run->game.scenario) {
        return false;
    }
    print_scenario_warnings(run->game.scenario);
    run->game.world = sim_world_create(scenario_defs(run->game.scenario), 0, err);
    if (!run->game.world) {
        error_add_context(err, "%s", settings->source);
    }
    return run->game.world != NULL;
}

static bool parse_view(const char *text, PictureView *view, Error *err)
{
    float *const values[] = {&view->corner.x, &view->corner.y, &view->size.x, &view->size.y};
    const char *next = text;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char *end;
        *values[i] = strtof(next, &end);
        bool in_range = *values[i] >= (i < 2 ? 0 : 1) && *values[i] <= MAP_MAX_SIDE;
        if (end == next || *end != (i + 1 < COUNT_OF(values) ? ',' : '\0') || !in_range) {
            return FAIL(err, "--svg-view takes X,Y,WIDTH,HEIGHT in cells, not \"%s\"", text);
        }
        next = end + 1;
    }
    return true;
}

static bool open_picture(SimRun *run, Error *err)
{
    const CellMap *map = sim_cells(run->game.world);
    PictureView view = {.size = vec2((float)map->width, (float)map->height)};
    if (run->settings->svg_view && !parse_view(run->settings->svg_view, &view, err)) {
        return false;
    }
    run->picture = picture_create(view);
    return true;
}

/* Before the run, so that a slip in a path costs neither the wait nor the scenario. */
static bool check_outputs(const SimOptions *settings, Error *err)
{
    const char *const paths[] = {settings->trace, settings->record, settings->svg, settings->save};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        bool continues_save = i + 1 == COUNT_OF(paths) && save_is_at(settings->source);
        if (paths[i] && !check_output(paths[i], continues_save ? NULL : settings->source, err)) {
            return false;
        }
        for (size_t j = 0; paths[i] && j < i; j++) {
            if (paths[j] && strcmp(paths[i], paths[j]) == 0 &&
                platform_file_kind(paths[i], NULL) != FILE_KIND_SPECIAL) {
                return FAIL(err, "%s: two outputs cannot share a file", paths[i]);
            }
        }
    }
    if (is_standard_output(settings->save) || is_standard_output(settings->record)) {
        return FAIL(err, "a save or a replay goes to a file, not to standard output");
    }
    return !settings->svg_view || settings->svg || FAIL(err, "--svg-view needs --svg");
}

static bool prepare(SimRun *run, Error *err)
{
    const SimOptions *settings = run->settings;
    if (!check_outputs(settings, err) ||
        !(save_is_at(settings->source) ? load_save(run, err) : load_scenario(run, err)) ||
        (settings->svg && !open_picture(run, err))) {
        return false;
    }
    run->ticks = llround(settings->seconds * sim_defs(run->game.world)->tick_rate);
    if (run->ticks > MAX_TICKS) {
        return FAIL(err, "--seconds: one run takes at most %d ticks", MAX_TICKS);
    }
    if (settings->trace) {
        run->trace = trace_open(settings->trace, (uint32_t)settings->trace_every, err);
        return run->trace != NULL;
    }
    return true;
}

static bool observe(SimRun *run, Error *err)
{
    print_tick_notes(run->game.world);
    if (run->picture) {
        picture_tick(run->picture, run->game.world);
    }
    return !run->trace || trace_tick(run->trace, run->game.world, err);
}

static bool has_ended(const SimRun *run)
{
    return run->settings->stop_at_end && sim_result(run->game.world).over;
}

static bool simulate(SimRun *run, Error *err)
{
    const SimOptions *settings = run->settings;
    SimWorld *world = run->game.world;
    if (settings->threads > 1 && !(run->pool = pool_create((uint32_t)settings->threads, err))) {
        return false;
    }
    if (settings->record &&
        !(run->recorder = recorder_create(settings->record, run->game.scenario, world, err))) {
        return false;
    }
    const Executor *executor = run->pool ? pool_executor(run->pool) : NULL;
    bool ok = observe(run, err);
    for (int64_t tick = 0; ok && tick < run->ticks && !has_ended(run); tick++) {
        double began = clock_seconds();
        sim_world_tick(world, NULL, 0, executor);
        ARRAY_PUSH(&run->tick_ms, (float)((clock_seconds() - began) * 1e3));
        ok = observe(run, err) &&
             (!run->recorder || recorder_tick(run->recorder, world, NULL, 0, err));
    }
    return ok;
}

static bool write_save(const SimRun *run, Error *err)
{
    ByteWriter capture = {0};
    save_capture(run->game.scenario, run->game.world, run->game.extra.data, run->game.extra.size,
                 &capture);
    bool ok = save_write(&capture, run->settings->save, err);
    writer_free(&capture);
    return ok;
}

static bool write_picture(const SimRun *run, Error *err)
{
    ByteWriter svg = {0};
    picture_write(run->picture, run->game.world, scenario_name(run->game.scenario), &svg);
    return write_output(run->settings->svg, &svg, err);
}

static bool print_summary(SimRun *run, Error *err)
{
    ByteWriter text = {0};
    TickTimes times = tick_times(run->tick_ms.items, run->tick_ms.count);
    if (run->settings->json) {
        summary_write_json(run->game.world, times, &text);
    } else {
        summary_write_text(run->game.world, times, &text);
    }
    return write_output("-", &text, err);
}

static bool finish(SimRun *run, Error *err)
{
    const SimOptions *settings = run->settings;
    bool piped = is_standard_output(settings->trace) || is_standard_output(settings->svg);
    return (!settings->save || write_save(run, err)) &&
           (!run->picture || write_picture(run, err)) &&
           ((piped && !settings->json) || print_summary(run, err));
}

/* Keeps the first error if there was one already. */
static bool close_streams(SimRun *run, bool ok, Error *err)
{
    Error later;
    ok = trace_close(run->trace, run->game.world, ok ? err : &later) && ok;
    return recorder_close(run->recorder, run->game.world, ok ? err : &later) && ok;
}

static int run_with(const SimOptions *settings)
{
    SimRun run = {.settings = settings};
    Error err;
    int status = EXIT_SUCCESS;
    if (!prepare(&run, &err)) {
        status = command_fail(&err, EXIT_BAD_INPUT);
    } else if (!close_streams(&run, simulate(&run, &err), &err) || !finish(&run, &err)) {
        status = command_fail(&err, EXIT_RUN_FAILED);
    }
    if (run.pool) {
        pool_destroy(run.pool);
    }
    picture_destroy(run.picture);
    free(run.tick_ms.items);
    save_free(&run.game);
    return status;
}

int command_sim(int argc, char **argv)
{
    SimOptions settings = {.seconds = -1, .threads = pool_default_threads(), .trace_every = 1};
    const Flag flags[] = {
        {"seconds", "S", "how long to run, in simulated time", .number = &settings.seconds,
         .most = MAX_RUN_SECONDS},
        {"stop-at-end", NULL, "stop sooner if the match ends", .on = &settings.stop_at_end},
        {"threads", "N", "threads to tick on; the result is the same for any",
         .integer = &settings.threads, .least = 1, .most = POOL_MAX_THREADS},
        {"seed", "N", "instead of the scenario's", .text = &settings.seed},
        {"set", "KEY=VALUE", "change a value, such as types.soldier.speed=4; may be repeated",
         .list = &settings.overrides},
        {"json", NULL, "print the summary as JSON", .on = &settings.json},
        {"trace", "FILE", "write units and events as JSON Lines", .text = &settings.trace},
        {"trace-every", "TICKS", "ticks between two lines of the trace",
         .integer = &settings.trace_every, .least = 1, .most = INT32_MAX},
        {"save", "FILE", "save the world at the end", .text = &settings.save},
        {"record", "FILE", "write a replay", .text = &settings.record},
        {"svg", "FILE", "draw the map, routes, trails and final bodies", .text = &settings.svg},
        {"svg-view", "X,Y,W,H", "draw only these cells", .text = &settings.svg_view},
    };
    const CommandLine line = {
        "muster sim SCENARIO --seconds S [OPTIONS]",
        "Runs a scenario, a built-in demo or a save as fast as it can, with no network.",
        flags,
        COUNT_OF(flags),
        .least_operands = 1,
        .most_operands = 1};
    settings.source = flags_parse_or_exit(&line, argc, argv).items[0];
    if (settings.seconds < 0) {
        return command_failf(EXIT_BAD_INPUT, "--seconds is needed: how long to run");
    }
    return run_with(&settings);
}
