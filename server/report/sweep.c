#include "report/sweep.h"

#include "common/memory.h"
#include "sim/effects.h"
#include "sim/standing.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct RunOutcome {
    double measures[SWEEP_MEASURE_COUNT];
    bool over, drawn;
    char *warning; /* its first; may be NULL */
} RunOutcome;

typedef struct SweepJob {
    const Sweep *sweep;
    RunOutcome *outcomes; /* by seed, then by row, so that progress is even */
    atomic_uint done;
    atomic_bool failed;
    Error *err; /* written by whoever sets `failed` first */
} SweepJob;

bool sweep_adds_ending(const SimDefs *defs)
{
    bool ends = defs->rules.ending_count > 0, hostile = false;
    for (uint32_t i = 0; i < defs->team_count; i++) {
        ends |= defs->teams[i].rules.lives >= 0;
        hostile |= sim_enemies(defs, (SimTeamId)i) & (((uint64_t)1 << defs->team_count) - 1);
    }
    ends |= defs->rules.has_end_step;
    return hostile && !ends;
}

static char *copy_warning(const SimWorld *world)
{
    size_t count;
    for (const SimEvent *event = sim_events(world, &count); count-- > 0; event++) {
        if (event->kind == SIM_EVENT_WARNING) {
            return memory_copy_text(sim_event_text(world, event));
        }
    }
    return NULL;
}

static RunOutcome play(SimWorld *world, const Sweep *sweep)
{
    double rate = sim_defs(world)->tick_rate;
    char *warning = copy_warning(world);
    for (int64_t left = llround(sweep->most_seconds * rate); left > 0 && !sim_result(world).over;
         left--) {
        sim_world_tick(world, NULL, 0, NULL);
        warning = warning ? warning : copy_warning(world);
    }
    SimResult result = sim_result(world);
    SimTeamView team = sim_team_view(world, sweep->team);
    return (RunOutcome){
        .measures[SWEEP_WINS] = result.over && result.winners & sim_team_bit(sweep->team),
        .measures[SWEEP_SECONDS] = sim_tick(world) / rate,
        .measures[SWEEP_LOSSES] = team.losses,
        .measures[SWEEP_DAMAGE] = (double)team.damage_dealt,
        .warning = warning,
        .over = result.over,
        .drawn = result.over && result.winners == 0,
    };
}

static void run_one(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    SweepJob *job = argument;
    const Sweep *sweep = job->sweep;
    if (atomic_load(&job->failed)) {
        return;
    }
    const SweepRow *row = &sweep->rows[index % sweep->row_count];
    SimDefs defs = *row->defs;
    defs.seed = sweep->first_seed + index / sweep->row_count;
    SimEnding last_team = {.kind = SIM_ENDING_LAST_TEAM, .winner = SIM_NO_TEAM};
    if (sweep_adds_ending(&defs)) {
        defs.rules.endings = &last_team;
        defs.rules.ending_count = 1;
    }
    Error err;
    SimWorld *world = sim_world_create(&defs, 0, &err);
    if (!world) {
        if (!atomic_exchange(&job->failed, true)) {
            error_set(job->err, "%s%s%s, seed %" PRIu64 ": %s", row->key, *row->value ? "=" : "",
                      row->value, defs.seed, err.text);
        }
        return;
    }
    job->outcomes[index] = play(world, sweep);
    sim_world_destroy(world);
    uint32_t done = atomic_fetch_add(&job->done, 1) + 1;
    if (sweep->progress) {
        sweep->progress(sweep->context, done, sweep->row_count * sweep->seeds);
    }
}

static void estimate(Sweep *sweep, const RunOutcome *outcomes, uint32_t number,
                     SweepMeasure measure)
{
    RunningMean values = {0}, changes = {0};
    uint32_t positive = 0, rose = 0, fell = 0;
    for (uint32_t seed = 0; seed < sweep->seeds; seed++) {
        const RunOutcome *same_seed = &outcomes[seed * sweep->row_count];
        double value = same_seed[number].measures[measure];
        double change = value - same_seed[0].measures[measure];
        running_mean_add(&values, value);
        running_mean_add(&changes, change);
        positive += value > 0;
        rose += change > 0;
        fell += change < 0;
    }
    sweep->seeds_matter |= values.squares > 0;

    SweepRow *row = &sweep->rows[number];
    if (measure == SWEEP_WINS) {
        row->measures[measure] = estimate_share(positive, sweep->seeds);
        row->changes[measure] = estimate_share_change(rose, fell, sweep->seeds);
    } else {
        row->measures[measure] = estimate_mean(values);
        row->changes[measure] = estimate_mean(changes);
    }
    if (row->measures[measure].low < 0) {
        row->measures[measure].low = 0;
    }
}

static void sum_up(Sweep *sweep, const RunOutcome *outcomes, uint32_t number)
{
    for (SweepMeasure measure = 0; measure < SWEEP_MEASURE_COUNT; measure++) {
        estimate(sweep, outcomes, number, measure);
    }
    SweepRow *row = &sweep->rows[number];
    row->draws = row->unfinished = 0;
    for (uint32_t seed = 0; seed < sweep->seeds; seed++) {
        row->draws += outcomes[seed * sweep->row_count + number].drawn;
        row->unfinished += !outcomes[seed * sweep->row_count + number].over;
    }
}

bool sweep_run(Sweep *sweep, const Executor *executor, Error *err)
{
    uint32_t total = sweep->row_count * sweep->seeds;
    SweepJob job = {
        .sweep = sweep, .outcomes = memory_alloc(total, sizeof(RunOutcome)), .err = err};
    executor_run(executor, run_one, &job, total);

    bool ok = !atomic_load(&job.failed);
    sweep->seeds_matter = false;
    for (uint32_t number = 0; ok && number < sweep->row_count; number++) {
        sum_up(sweep, job.outcomes, number);
    }
    sweep->warning = (Error){0};
    for (uint32_t seed = sweep->seeds; seed-- > 0;) {
        for (uint32_t row = sweep->row_count; row-- > 0;) {
            char *warning = job.outcomes[seed * sweep->row_count + row].warning;
            if (warning) {
                error_set(&sweep->warning, "seed %" PRIu64 ": %s", sweep->first_seed + seed,
                          warning);
            }
            free(warning);
        }
    }
    free(job.outcomes);
    return ok;
}

bool sweep_differs(const SweepRow *row, SweepMeasure measure)
{
    return row->changes[measure].low > 0 || row->changes[measure].high < 0;
}
