/* What a call of Lua costs: the same scene with and without a hook that makes it. */
#include "bench.h"

#include "content/scenario.h"
#include "sim/effects.h"
#include "sim/standing.h"
#include "sim/world.h"

#include <stdio.h>
#include <string.h>

enum {
    CALLS = 300000, /* in one run */
    MANY_UNITS = 1000
};

static const char SCRIPT[] = "function tend(event)\n"
                             "  if muster.unit(event.self).hp > 0 then\n"
                             "    muster.add{var = 'score', amount = 1}\n"
                             "  end\n"
                             "end\n";

#define HOOK(step) ", \"on\": [{\"event\": \"every\", \"interval\": 0, \"steps\": [" step "]}]"

typedef struct Variant {
    const char *type_keys, *keys;
} Variant;

enum {
    NO_HOOK,
    DATA_HOOK,
    LUA_HOOK,
    VARIANT_COUNT
};

static const Variant VARIANTS[VARIANT_COUNT] = {
    {"", ""},
    {HOOK("{\"if\": {\"health\": {\"above\": 0}}, \"do\": \"add\", \"var\": \"score\", \"amount\": "
          "1}"),
     ""},
    {HOOK("{\"do\": \"call\", \"function\": \"tend\"}"), ", \"lua\": \"a.lua\""},
};

static Scenario *load(Variant variant, uint32_t units, Error *err)
{
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"map\": {\"size\": [64, 64]}, \"teams\": [{\"name\": \"a\"}],"
        " \"vars\": {\"score\": {\"of\": \"match\"}}, \"types\": {\"t\": {\"base\": \"dummy\"%s}},"
        " \"units\": [{\"type\": \"t\", \"team\": \"a\", \"count\": %u, \"area\": [0, 0, 64, "
        "64]}]%s}",
        variant.type_keys, units, variant.keys);
    const ScenarioFile files[] = {{"a.json", text, strlen(text)},
                                  {"a.lua", SCRIPT, strlen(SCRIPT)}};
    return scenario_load("a.json", &(ScenarioOptions){.files = files, .file_count = 2}, err);
}

/* In microseconds for each unit and tick. */
static bool measure(const Bench *bench, int variant, uint32_t units, double *time, Error *err)
{
    Scenario *scenario = load(VARIANTS[variant], units, err);
    SimWorld *world = scenario ? sim_world_create(scenario_defs(scenario), 0, err) : NULL;
    int32_t score = 0;
    if (world) {
        double start = bench_now_ms(bench);
        for (uint32_t tick = 0; tick < CALLS / units; tick++) {
            sim_world_tick(world, NULL, 0, NULL);
        }
        *time = (bench_now_ms(bench) - start) * 1000 / CALLS;
        sim_shared_var(world, SIM_VAR_LIVES + 1, SIM_NO_TEAM, 0, &score);
    }
    bool ok = world && (variant == NO_HOOK || score == CALLS ||
                        FAIL(err, "only %d of %d steps took effect", score, CALLS));
    sim_world_destroy(world);
    scenario_free(scenario);
    return ok;
}

/* Each variant's median time, less that without a hook. */
static bool measure_all(const Bench *bench, uint32_t units, double *costs, Error *err)
{
    double times[VARIANT_COUNT][BENCH_MAX_ROUNDS];
    for (uint32_t round = 0; round < bench->rounds; round++) {
        for (int variant = 0; variant < VARIANT_COUNT; variant++) {
            if (!measure(bench, variant, units, &times[variant][round], err)) {
                return false;
            }
        }
    }
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        costs[variant] = bench_quantile(times[variant], bench->rounds, 0.5) -
                         bench_quantile(times[NO_HOOK], bench->rounds, 0.5);
    }
    return true;
}

bool bench_lua(Bench *bench, Error *err)
{
    double many[VARIANT_COUNT], alone[VARIANT_COUNT];
    if (!measure_all(bench, MANY_UNITS, many, err) || !measure_all(bench, 1, alone, err)) {
        return false;
    }
    report_figure("the same hook as data", "%.2f us", many[DATA_HOOK]);
    report_at_most(bench, "a call, among 1,000 in its tick", many[LUA_HOOK], 2, " us");
    report_figure("against the data", "%.1f times", many[LUA_HOOK] / many[DATA_HOOK]);
    report_at_most(bench, "a call, alone in its tick", alone[LUA_HOOK], 2, " us");
    return true;
}
