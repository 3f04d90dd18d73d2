/* `muster sweep`: one value at a time against the baseline, over many seeds. */
#include "commands.h"

#include "common/integer.h"
#include "common/memory.h"
#include "common/text.h"
#include "pool/pool.h"
#include "report/sweep.h"
#include "store/save.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_ROWS = 256,
    MAX_SEEDS = 100000,
    BAR_WIDTH = 30
};

typedef struct SweepOptions {
    const char *source;
    FlagList varied, fixed;
    int64_t seeds, threads;
    double seconds;
    const char *seed, *team, *csv, *svg;
} SweepOptions;

typedef struct Variants {
    SweepRow rows[MAX_ROWS];
    Scenario *scenarios[MAX_ROWS];
    uint32_t count;
    Arena texts;
} Variants;

typedef struct ProgressBar {
    pthread_mutex_t lock;
    bool on_terminal;
    double began;
    uint32_t shown; /* thousandths on a terminal, tenths elsewhere */
} ProgressBar;

static void draw_bar(const ProgressBar *bar, uint32_t done, uint32_t total)
{
    char cells[BAR_WIDTH + 1] = "";
    memset(cells, '.', BAR_WIDTH);
    memset(cells, '#', (size_t)done * BAR_WIDTH / total);
    char time[32] = "";
    if (done > 0) {
        double spent = clock_seconds() - bar->began;
        snprintf(time, sizeof time, done < total ? ", %.0f s left" : " in %.0f s",
                 done < total ? spent * (total - done) / done : spent);
    }
    fprintf(stderr, "%s[%s] %u/%u runs%s%s", bar->on_terminal ? "\r\x1b[K" : "", cells, done, total,
            time, bar->on_terminal && done < total ? "" : "\n");
}

static void advance_bar(void *context, uint32_t done, uint32_t total)
{
    ProgressBar *bar = context;
    uint32_t step = (uint32_t)((uint64_t)done * (bar->on_terminal ? 1000 : 10) / total);
    pthread_mutex_lock(&bar->lock);
    if (step > bar->shown) {
        bar->shown = step;
        draw_bar(bar, done, total);
    }
    pthread_mutex_unlock(&bar->lock);
}

static bool add_variant(Variants *variants, const SweepOptions *settings, const char *key,
                        const char *value, Error *err)
{
    if (variants->count == MAX_ROWS) {
        return FAIL(err, "a sweep takes at most %d values", MAX_ROWS - 1);
    }
    size_t size = strlen(key) + strlen(value) + 2;
    char *change = arena_alloc(&variants->texts, size, 1);
    snprintf(change, size, "%s=%s", key, value);
    const char *overrides[FLAG_LIST_MAX + 1];
    memcpy(overrides, settings->fixed.items, sizeof settings->fixed.items);
    overrides[settings->fixed.count] = change;
    ScenarioOptions options = {.overrides = overrides,
                               .override_count = settings->fixed.count + (variants->count > 0)};
    Scenario *scenario = scenario_load(settings->source, &options, err);
    if (scenario) {
        variants->scenarios[variants->count] = scenario;
        variants->rows[variants->count++] =
            (SweepRow){.key = key, .value = value, .defs = scenario_defs(scenario)};
    }
    return scenario != NULL;
}

/* Up to the first comma that is not inside a JSON array, object or string. */
static size_t value_length(const char *values)
{
    size_t length = 0;
    int depth = 0;
    bool quoted = false;
    for (char next; (next = values[length]) && (next != ',' || depth > 0 || quoted); length++) {
        length += quoted && next == '\\' && values[length + 1];
        quoted ^= next == '"';
        depth += quoted ? 0 : (next == '[' || next == '{') - (next == ']' || next == '}');
    }
    return length;
}

static bool add_variants(Variants *variants, const SweepOptions *settings, const char *varied,
                         Error *err)
{
    char *key = arena_copy_text(&variants->texts, varied);
    char *before = strchr(key, '='); /* the separator before the next value */
    for (bool more = true; more;) {
        char *value = before ? before + 1 + strspn(before + 1, " ") : NULL;
        if (!value || value_length(value) == 0) {
            return FAIL(err,
                        "--vary takes KEY=A,B,..., such as types.brawler.speed=3,4, not \"%s\"",
                        varied);
        }
        *before = '\0';
        before = value + value_length(value);
        more = *before == ',';
        *before = '\0';
        if (!add_variant(variants, settings, key, value, err)) {
            return false;
        }
    }
    return true;
}

/* By default the first that takes players. */
static bool choose_team(const SimDefs *defs, const char *name, SimTeamId *team, Error *err)
{
    for (uint32_t i = 0; i < defs->team_count; i++) {
        if (name ? strcmp(defs->teams[i].name, name) == 0 : defs->teams[i].seats > 0) {
            *team = (SimTeamId)i;
            return true;
        }
    }
    *team = 0;
    return !name || FAIL(err, "--team: the scenario has no team \"%s\"", name);
}

static bool load_variants(const SweepOptions *settings, Variants *variants, Error *err)
{
    if (save_is_at(settings->source)) {
        return FAIL(err, "%s: a sweep starts from a scenario, not a save", settings->source);
    }
    if (!add_variant(variants, settings, "baseline", "", err)) {
        return false;
    }
    print_scenario_warnings(variants->scenarios[0]);
    for (size_t i = 0; i < settings->varied.count; i++) {
        const char *varied = settings->varied.items[i];
        if (strncmp(varied, "seed=", 5) == 0 || strncmp(varied, "teams=", 6) == 0) {
            return FAIL(err, "--vary %s: all rows share their seeds and teams", varied);
        }
        if (!add_variants(variants, settings, varied, err)) {
            return false;
        }
    }
    return true;
}

static bool prepare(const SweepOptions *settings, Variants *variants, Sweep *sweep, Error *err)
{
    if ((settings->csv && !check_output(settings->csv, settings->source, err)) ||
        (settings->svg && !check_output(settings->svg, settings->source, err)) ||
        !load_variants(settings, variants, err)) {
        return false;
    }
    if (settings->csv && settings->svg && strcmp(settings->csv, settings->svg) == 0) {
        return FAIL(err, "%s: two outputs cannot share a file", settings->csv);
    }
    const SimDefs *defs = variants->rows[0].defs;
    *sweep = (Sweep){
        .title = scenario_name(variants->scenarios[0]),
        .rows = variants->rows,
        .row_count = variants->count,
        .first_seed = defs->seed,
        .seeds = (uint32_t)settings->seeds,
        .most_seconds = settings->seconds,
    };
    return (!settings->seed || parse_seed(settings->seed, &sweep->first_seed, err)) &&
           choose_team(defs, settings->team, &sweep->team, err);
}

static bool run_with_bar(Sweep sweep, const Executor *executor, Error *err)
{
    ProgressBar bar = {PTHREAD_MUTEX_INITIALIZER, isatty(STDERR_FILENO), clock_seconds(), 0};
    sweep.progress = advance_bar;
    sweep.context = &bar;
    if (sweep_adds_ending(sweep.rows[0].defs)) {
        fputs("note: the scenario states no ending, so the last side standing wins\n", stderr);
    }
    draw_bar(&bar, 0, sweep.row_count * sweep.seeds);
    if (!sweep_run(&sweep, executor, err)) {
        fputs(bar.on_terminal ? "\n" : "", stderr);
        return false;
    }
    if (*sweep.warning.text) {
        ByteWriter text = {0};
        write_plain_text(&text, sweep.warning.text);
        fprintf(stderr, "warning: %s\n", text.failed ? "" : (char *)text.data);
        writer_free(&text);
    }
    if (sweep.seeds > 1 && !sweep.seeds_matter) {
        fputs("warning: every seed gave the same result, so the intervals mean little\n", stderr);
    }
    return true;
}

static bool write_as(void (*format)(const Sweep *, ByteWriter *), const Sweep *sweep,
                     const char *path, Error *err)
{
    if (!path) {
        return true;
    }
    ByteWriter text = {0};
    format(sweep, &text);
    return write_output(path, &text, err);
}

static int run_and_write(const SweepOptions *settings, const Sweep *sweep, Error *err)
{
    Pool *pool = pool_create((uint32_t)settings->threads, err);
    if (!pool) {
        return command_fail(err, EXIT_RUN_FAILED);
    }
    bool ran = run_with_bar(*sweep, pool_executor(pool), err);
    pool_destroy(pool);
    if (!ran) {
        return command_fail(err, EXIT_BAD_INPUT);
    }
    bool piped = is_standard_output(settings->csv) || is_standard_output(settings->svg);
    bool written = write_as(sweep_write_table, sweep, piped ? NULL : "-", err) &&
                   write_as(sweep_write_csv, sweep, settings->csv, err) &&
                   write_as(sweep_write_chart, sweep, settings->svg, err);
    return written ? EXIT_SUCCESS : command_fail(err, EXIT_RUN_FAILED);
}

static int run_with(const SweepOptions *settings)
{
    Variants *variants = memory_alloc(1, sizeof *variants);
    Sweep sweep;
    Error err;
    int status = prepare(settings, variants, &sweep, &err) ? run_and_write(settings, &sweep, &err)
                                                           : command_fail(&err, EXIT_BAD_INPUT);
    for (uint32_t i = 0; i < variants->count; i++) {
        scenario_free(variants->scenarios[i]);
    }
    arena_free(&variants->texts);
    free(variants);
    return status;
}

int command_sweep(int argc, char **argv)
{
    SweepOptions settings = {.seeds = 100, .seconds = 600, .threads = pool_default_threads()};
    const Flag flags[] = {
        {"vary", "KEY=A,B", "values to try, such as types.brawler.speed=3,4,5; may be repeated",
         .list = &settings.varied},
        {"set", "KEY=VALUE", "change a value in every row; may be repeated",
         .list = &settings.fixed},
        {"seeds", "N", "runs for each value", .integer = &settings.seeds, .least = 1,
         .most = MAX_SEEDS},
        {"seed", "N", "the first seed, instead of the scenario's", .text = &settings.seed},
        {"seconds", "S", "stop a match that is not over by then", .number = &settings.seconds,
         .most = MAX_RUN_SECONDS},
        {"team", "NAME", "whose wins, losses and damage count; by default the first with seats",
         .text = &settings.team},
        {"csv", "FILE", "write CSV; - is standard output", .text = &settings.csv},
        {"svg", "FILE", "draw a chart", .text = &settings.svg},
        {"threads", "N", "matches to run at once", .integer = &settings.threads, .least = 1,
         .most = POOL_MAX_THREADS},
    };
    const CommandLine line = {
        "muster sweep SCENARIO --vary KEY=A,B [OPTIONS]",
        "Changes one value at a time, and compares the matches with the baseline's.",
        flags,
        COUNT_OF(flags),
        .least_operands = 1,
        .most_operands = 1};
    settings.source = flags_parse_or_exit(&line, argc, argv).items[0];
    return run_with(&settings);
}
