#include "values_json.h"

#include "common/text.h"
#include "output.h"

static void put_member(ByteWriter *out, const char *before, const char *name, int32_t value)
{
    put(out, before);
    write_json_text(out, name);
    put(out, ":");
    put_integer(out, value);
}

static void put_vars(ByteWriter *out, const SimWorld *world, const char *opening,
                     const SimVarValue *vars, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_member(out, i ? "," : opening, sim_defs(world)->language.vars.items[vars[i].var].name,
                   vars[i].value);
    }
    write_bytes(out, "}", count > 0);
}

static void put_statuses(ByteWriter *out, const SimWorld *world, const SimStatusView *statuses,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_member(out, i ? "," : ",\"statuses\":{",
                   sim_defs(world)->language.statuses.items[statuses[i].status].name,
                   statuses[i].stacks);
    }
    write_bytes(out, "}", count > 0);
}

static void put_amounts(ByteWriter *out, const SimWorld *world, SimSlot slot, const char *opening,
                        int32_t (*amount_of)(const SimWorld *, SimSlot, SimVarId))
{
    SimVarValue vars[SIM_MAX_VARS];
    size_t count = 0;
    for (SimVarId var = 0; var < sim_defs(world)->language.declared_vars; var++) {
        vars[count] = (SimVarValue){var, amount_of(world, slot, var)};
        count += vars[count].value > 0;
    }
    put_vars(out, world, opening, vars, count);
}

void put_unit_values(ByteWriter *out, const SimWorld *world, SimSlot slot)
{
    SimVarValue vars[SIM_MAX_VARS];
    SimStatusView statuses[SIM_MAX_TAGS];
    put_vars(out, world, ",\"vars\":{", vars, sim_unit_vars(world, slot, vars));
    put_statuses(out, world, statuses, sim_unit_statuses(world, slot, statuses));
    if (sim_defs(world)->rules.has_sources) {
        put_amounts(out, world, slot, ",\"carrying\":{", sim_unit_load);
        put_amounts(out, world, slot, ",\"yields\":{", sim_unit_stock);
    }
    if (sim_unit_work_left(world, slot)) {
        put(out, ",\"work_left\":");
        put_integer(out, sim_unit_work_left(world, slot));
    }
}

size_t shared_vars(const SimWorld *world, SimTeamId team, SimSeat seat, SimVarValue *vars)
{
    const SimLanguage *language = &sim_defs(world)->language;
    SimScope scope = team == SIM_NO_TEAM ? SIM_OF_MATCH : seat ? SIM_OF_SEAT : SIM_OF_TEAM;
    size_t count = 0;
    for (uint32_t var = 0; var < language->declared_vars; var++) {
        vars[count].var = (SimVarId)var;
        count += language->vars.items[var].scope == scope &&
                 sim_shared_var(world, (SimVarId)var, team, seat, &vars[count].value);
    }
    return count;
}

void put_shared_values(ByteWriter *out, const SimWorld *world, SimTeamId team)
{
    SimVarValue vars[SIM_MAX_VARS];
    size_t count = shared_vars(world, team, 0, vars);
    put_vars(out, world, ",\"vars\":{", vars, count);
    put(out, count ? "" : ",\"vars\":{}");
    if (team == SIM_NO_TEAM) {
        return;
    }
    SimStatusView statuses[SIM_MAX_TAGS];
    put_statuses(out, world, statuses, sim_team_statuses(world, team, statuses));
    uint32_t seats = sim_defs(world)->teams[team].seats;
    seats = seats && shared_vars(world, team, 1, vars) ? seats : 0;
    for (uint32_t seat = 1; seat <= seats; seat++) {
        put_vars(out, world, seat == 1 ? ",\"seats\":[{" : ",{", vars,
                 shared_vars(world, team, (SimSeat)seat, vars));
    }
    write_bytes(out, "]", seats > 0);
}
