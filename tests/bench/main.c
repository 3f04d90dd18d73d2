/* muster-bench: every speed target, as a ratio to a peer that is measured in the same run. */
#include "run.h"

#include "common/flags.h"
#include "common/integer.h"
#include "pool/pool.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct Benchmark {
    const char *name, *summary;
    bool (*run)(Bench *bench, Error *err);
    bool is_slow; /* so it runs only when it is named */
} Benchmark;

static const Benchmark benchmarks[] = {
    {"swap", "10,000 units change places on an open field within 50 s", bench_swap, false},
    {"cliffs", "ordinary scenes that each lean on one part, at two sizes", bench_cliffs, false},
    {"choke", "10,000 units change places across Aftershock within 150 s", bench_choke, false},
    {"battle", "100,000 soldiers fight", bench_battle, false},
    {"effects", "the battle with slows, poison and auras", bench_effects, false},
    {"lua", "a hook calls Lua, which reads its unit and gives one step", bench_lua, false},
    {"fog", "the battle under fog", bench_fog, false},
    {"idle", "100,000 soldiers stand still", bench_idle, false},
    {"paths", "every query of the Moving AI maps", bench_paths, false},
    {"terrain", "the same maps with roads and swamps scattered over them", bench_terrain, false},
    {"wire", "one client watches 2,000 units change places, over 100 ms and 2% loss", bench_wire,
     false},
    {"clients", "64 clients watch different parts of a battle of 20,000", bench_clients, false},
    {"watched", "the same clients watch 20,000 soldiers who stand still", bench_watched, false},
    {"million", "1,000,000 soldiers fight", bench_million, false},
    {"maps", "two groups change ends of each Moving AI map", bench_maps, true},
    {"growth", "the scenes of cliffs with ten times the units", bench_growth, true},
    {"random", "generated scenes of 10,000 units, the dearest first", bench_random, true},
};

typedef struct Options {
    FlagList names;
    int64_t rounds, units, threads, seconds, first_seed, seeds;
    bool cpu_time;
    const char *write, *alone, *resident;
} Options;

static void print_hardware(const Bench *bench)
{
    char model[128] = "unknown processor", line[256];
    FILE *cpuinfo = fopen("/proc/cpuinfo", "r");
    if (cpuinfo) {
        while (fgets(line, sizeof line, cpuinfo)) {
            sscanf(line, "model name : %127[^\n]", model);
        }
        fclose(cpuinfo);
    }
    printf("Muster %s, built by %s\n", MUSTER_VERSION, BENCH_BUILD);
    printf("%s, %u processors; %s; medians of %u round%s\n", model, pool_default_threads(),
           bench->cpu_time ? "CPU time of all threads" : "wall clock", bench->rounds,
           bench->rounds == 1 ? "" : "s");
}

static bool choose_benchmarks(const FlagList *names, bool *chosen, Error *err)
{
    for (size_t row = 0; row < COUNT_OF(benchmarks); row++) {
        chosen[row] = names->count == 0 && !benchmarks[row].is_slow;
    }
    for (size_t i = 0; i < names->count; i++) {
        size_t row = 0;
        while (row < COUNT_OF(benchmarks) && strcmp(benchmarks[row].name, names->items[i]) != 0) {
            row++;
        }
        if (row == COUNT_OF(benchmarks)) {
            return FAIL(err, "there is no benchmark '%s': --help lists them", names->items[i]);
        }
        chosen[row] = true;
    }
    return true;
}

static int run_benchmarks(Bench *bench, const FlagList *names, Error *err)
{
    bool chosen[COUNT_OF(benchmarks)];
    if (!choose_benchmarks(names, chosen, err)) {
        return EXIT_BAD_INPUT;
    }
    print_hardware(bench);
    for (size_t row = 0; row < COUNT_OF(benchmarks); row++) {
        if (!chosen[row]) {
            continue;
        }
        printf("\n%s: %s\n", benchmarks[row].name, benchmarks[row].summary);
        if (!benchmarks[row].run(bench, err)) {
            return EXIT_RUN_FAILED;
        }
    }
    printf("\n%u met, %u missed, %u skipped\n", bench->met, bench->missed, bench->skipped);
    return 0;
}

static bool write_scene(const LoadedScene *loaded, Error *err)
{
    if (!loaded->scene.text.data) {
        return FAIL(err, "%s is a file already", loaded->name);
    }
    bool written = fputs((const char *)loaded->scene.text.data, stdout) >= 0 && fflush(stdout) == 0;
    return written || FAIL(err, "cannot write to standard output");
}

static bool run_alone(const Bench *bench, const LoadedScene *loaded, const Options *options,
                      Error *err)
{
    Run run;
    RunPlan plan = {
        .seconds = (uint32_t)options->seconds,
        .threads = (uint32_t)options->threads,
        .judge = !options->resident && loaded->scene.text.data,
    };
    if (!run_muster(bench, loaded, plan, &run, err)) {
        return false;
    }
    if (options->resident) {
        printf("%.1f\n", (double)run_peak_resident_bytes() / run.units);
        return true;
    }
    report_ticks(loaded->name, &run);
    report_phases(&run);
    report_figure("cost a unit", "%.1f ns", 1e6 * run.mean_ms / loaded->scene.unit_count);
    if (plan.judge) {
        report_figure("movement", "overlap %.2f%%, %u in a wall, %u of %u under way within 1 s",
                      100 * run.overlap, run.in_walls, run.under_way, loaded->scene.unit_count);
    }
    if (loaded->scene.goals) {
        report_figure("arrived", "%.2f%%", 100 * run.arrived);
    } else {
        report_figure("the fight", "%" PRIu64 " hits, %" PRIu64 " deaths", run.hits, run.deaths);
    }
    return true;
}

static int use_scene(const Bench *bench, const char *name, const Options *options, Error *err)
{
    if (!!options->write + !!options->alone + !!options->resident + !!options->names.count > 1) {
        error_set(err, "give only one of --write, --alone, --resident and a list of benchmarks");
        return EXIT_BAD_INPUT;
    }
    LoadedScene loaded;
    if (!loaded_scene_open(&loaded, name, (uint32_t)options->units, err)) {
        return EXIT_BAD_INPUT;
    }
    bool done =
        options->write ? write_scene(&loaded, err) : run_alone(bench, &loaded, options, err);
    loaded_scene_close(&loaded);
    return done ? 0 : EXIT_RUN_FAILED;
}

static void parse_options(int argc, char **argv, Options *options)
{
    const Flag flags[] = {
        {"rounds", "N", "how often each side runs", .integer = &options->rounds, .least = 1,
         .most = BENCH_MAX_ROUNDS},
        {"cpu-time", NULL, "count CPU time, for a busy machine", .on = &options->cpu_time},
        {"seeds", "N", "how many scenes `random` tries", .integer = &options->seeds, .least = 1,
         .most = 100000},
        {"first-seed", "N", "the first of them", .integer = &options->first_seed,
         .most = INT32_MAX},
        {"write", "SCENE", "print a scene as a scenario", .text = &options->write},
        {"alone", "SCENE", "run Muster's side once, for profiling", .text = &options->alone},
        {"resident", "SCENE", "the same, printing only the peak resident bytes a unit",
         .text = &options->resident},
        {"units", "N", "the size of that scene; 0 for its usual one", .integer = &options->units,
         .most = SIM_MAX_UNITS},
        {"threads", "N", "the threads for that run", .integer = &options->threads, .least = 1,
         .most = POOL_MAX_THREADS},
        {"seconds", "S", "the length of that run", .integer = &options->seconds, .least = 1,
         .most = 3600},
    };
    ByteWriter summary = {0};
    write_format(&summary, "Measures speed and quality beside Detour. The benchmarks are:\n");
    for (size_t row = 0; row < COUNT_OF(benchmarks); row++) {
        write_format(&summary, "  %-9s%s%s\n", benchmarks[row].name, benchmarks[row].summary,
                     benchmarks[row].is_slow ? " (only when named)" : "");
    }
    write_format(&summary, "A scene is a scenario file, " RANDOM_SCENE "SEED, or: choke");
    for (const NamedScene *named = named_scenes; named->name; named++) {
        write_format(&summary, "%s%s", (named - named_scenes) % 10 == 4 ? "\n  " : " ",
                     named->name);
    }
    CommandLine line = {
        .usage = "muster-bench [BENCHMARK...] [OPTIONS]",
        .summary = (const char *)summary.data,
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .most_operands = FLAG_LIST_MAX,
    };
    options->names = flags_parse_or_exit(&line, argc, argv);
    writer_free(&summary);
}

int main(int argc, char **argv)
{
    Options options = {
        .rounds = 1, .first_seed = 1, .seeds = 50, .threads = 1, .seconds = RUN_TIMED_SECONDS};
    parse_options(argc, argv, &options);
    setvbuf(stdout, NULL, _IOLBF, 0);

    Bench bench = {.rounds = (uint32_t)options.rounds,
                   .cpu_time = options.cpu_time,
                   .first_seed = (uint32_t)options.first_seed,
                   .seed_count = (uint32_t)options.seeds};
    const char *scene = options.write   ? options.write
                        : options.alone ? options.alone
                                        : options.resident;
    Error err;
    int status = scene ? use_scene(&bench, scene, &options, &err)
                       : run_benchmarks(&bench, &options.names, &err);
    if (status != 0) {
        fprintf(stderr, "muster-bench: %s\n", err.text);
    }
    peer_mesh_destroy(bench.swap_mesh);
    return status;
}
