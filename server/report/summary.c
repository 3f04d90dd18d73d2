#include "report/summary.h"

#include "common/text.h"
#include "output.h"
#include "result_json.h"
#include "sim/standing.h"
#include "sim/state.h"
#include "values_json.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static double percentile(const float *sorted, size_t count, size_t percent)
{
    return sorted[(count * percent + 99) / 100 - 1];
}

TickTimes tick_times(float *samples, size_t count)
{
    if (count == 0) {
        return (TickTimes){0};
    }
    qsort(samples, count, sizeof *samples, compare_floats);
    return (TickTimes){percentile(samples, count, 50), percentile(samples, count, 99),
                       samples[count - 1]};
}

static void put_teams(ByteWriter *out, const SimDefs *defs, SimTeamMask teams,
                      void (*put_name)(ByteWriter *, const char *))
{
    const char *separator = "";
    for (uint32_t team = 0; team < defs->team_count; team++) {
        if (teams & sim_team_bit((SimTeamId)team)) {
            put(out, separator);
            put_name(out, defs->teams[team].name);
            separator = ", ";
        }
    }
}

void put_result_members(ByteWriter *out, const SimWorld *world)
{
    SimResult result = sim_result(world);
    put(out, "\"winners\": [");
    put_teams(out, sim_defs(world), result.winners, write_json_text);
    write_format(out, "], \"reason\": \"%s\"", result.reason);
}

static void put_team_json(ByteWriter *out, SimTeamView team)
{
    write_format(out, ": {\"alive\": %u", team.alive);
    if (team.lives >= 0) {
        write_format(out, ", \"lives\": %d", team.lives);
    }
    if (team.gold >= 0) {
        write_format(out, ", \"gold\": %d", team.gold);
    }
    write_format(out, ", \"losses\": %u, \"damage\": %" PRIu64, team.losses, team.damage_dealt);
}

void summary_write_json(const SimWorld *world, TickTimes times, ByteWriter *out)
{
    const SimDefs *defs = sim_defs(world);
    write_format(out, "{\"ticks\": %u, \"hash\": \"%016" PRIx64 "\", ", sim_tick(world),
                 sim_world_hash(world));
    write_format(out, "\"tick_ms\": {\"p50\": %.6f, \"p99\": %.6f, \"max\": %.6f}, \"teams\": {",
                 times.p50, times.p99, times.max);
    for (uint32_t team = 0; team < defs->team_count; team++) {
        put(out, team > 0 ? ", " : "");
        write_json_text(out, defs->teams[team].name);
        put_team_json(out, sim_team_view(world, (SimTeamId)team));
        put_shared_values(out, world, (SimTeamId)team);
        put(out, "}");
    }
    put(out, "}");
    put_shared_values(out, world, SIM_NO_TEAM);
    if (sim_result(world).over) {
        write_format(out, ", \"result\": {\"tick\": %u, ", sim_result(world).tick);
        put_result_members(out, world);
        put(out, "}");
    }
    put(out, "}\n");
}

static void put_team_text(ByteWriter *out, SimTeamView team)
{
    write_format(out, ": %u alive, %u lost, %" PRIu64 " damage dealt", team.alive, team.losses,
                 team.damage_dealt);
    if (team.lives >= 0) {
        write_format(out, ", %d %s", team.lives, team.lives == 1 ? "life" : "lives");
    }
    if (team.gold >= 0) {
        write_format(out, ", %d gold", team.gold);
    }
}

/* Besides gold and lives. Returns how many. */
static size_t put_vars_text(ByteWriter *out, const SimWorld *world, SimTeamId team,
                            const char *before)
{
    SimVarValue vars[SIM_MAX_VARS];
    size_t count = shared_vars(world, team, 0, vars), written = 0;
    for (size_t i = 0; i < count; i++) {
        if (vars[i].var != SIM_VAR_GOLD && vars[i].var != SIM_VAR_LIVES) {
            write_format(out, "%s%d ", written++ ? ", " : before, vars[i].value);
            write_plain_text(out, sim_defs(world)->language.vars.items[vars[i].var].name);
        }
    }
    return written;
}

void summary_write_text(const SimWorld *world, TickTimes times, ByteWriter *out)
{
    const SimDefs *defs = sim_defs(world);
    write_format(out, "tick %u (%.1f s), hash %016" PRIx64 "\n", sim_tick(world),
                 (double)sim_tick(world) / defs->tick_rate, sim_world_hash(world));
    write_format(out, "a tick took %.3f ms (median), %.3f ms (p99), %.3f ms (longest)\n", times.p50,
                 times.p99, times.max);
    for (uint32_t team = 0; team < defs->team_count; team++) {
        write_plain_text(out, defs->teams[team].name);
        put_team_text(out, sim_team_view(world, (SimTeamId)team));
        put_vars_text(out, world, (SimTeamId)team, ", ");
        put(out, "\n");
    }
    put(out, put_vars_text(out, world, SIM_NO_TEAM, "the match: ") ? "\n" : "");
    SimResult result = sim_result(world);
    if (result.over) {
        put(out, result.winners ? "won by " : "drawn");
        put_teams(out, defs, result.winners, write_plain_text);
        write_format(out, " at %.1f s (%s)\n", (double)result.tick / defs->tick_rate,
                     result.reason);
    }
}
