/* What the outside sees of vars, statuses and abilities. */
#include "sim/effects.h"

#include "rules/economy.h"
#include "world.h"

bool sim_shared_var(const SimWorld *world, SimVarId var, SimTeamId team, SimSeat seat,
                    int32_t *value)
{
    return var_read(&world->stats, var, (Holder){0, team, seat}, value);
}

size_t sim_unit_vars(const SimWorld *world, SimSlot slot, SimVarValue *vars)
{
    const Stats *stats = &world->stats;
    const SimLanguage *language = &world->defs->language;
    size_t count = 0;
    for (SimVarId var = 0;
         stats->bearers && stats->bearers[slot].vars && var < language->declared_vars; var++) {
        int32_t value;
        if (language->vars.items[var].scope == SIM_OF_UNIT &&
            var_read(stats, var, (Holder){.slot = slot}, &value)) {
            vars[count++] = (SimVarValue){var, value};
        }
    }
    return count;
}

static void insert_by_id(const SimWorld *world, SimStatusView *statuses, size_t count,
                         SimStatusView view)
{
    view.rule = view.rule < world->defs->language.rules.count ? view.rule : 0;
    for (; count > 0 && statuses[count - 1].status > view.status; count--) {
        statuses[count] = statuses[count - 1];
    }
    statuses[count] = view;
}

/* When the last of its stacks ends. */
static uint32_t ends_at(const Stats *stats, SimSlot slot, const ActiveStatus *node)
{
    const TeamStatus *shared =
        node->team_stacks ? team_status_find(stats, stats->core->units[slot].team, node->status)
                          : NULL;
    return shared ? u32_max(shared->ends_at, node->ends_at) : node->ends_at;
}

size_t sim_unit_statuses(const SimWorld *world, SimSlot slot, SimStatusView *statuses)
{
    const Stats *stats = &world->stats;
    size_t count = 0;
    EACH_STATUS(node, stats, slot)
    {
        insert_by_id(world, statuses, count++,
                     (SimStatusView){node->status, (uint16_t)status_stacks(stats, node),
                                     ends_at(stats, slot, node), node->rule});
    }
    return count;
}

size_t sim_team_statuses(const SimWorld *world, SimTeamId team, SimStatusView *statuses)
{
    size_t count = 0;
    for (uint32_t i = 0; i < world->stats.team_statuses.count && count < SIM_MAX_TAGS; i++) {
        const TeamStatus *row = &world->stats.team_statuses.items[i];
        if (row->team == team) {
            insert_by_id(world, statuses, count++,
                         (SimStatusView){row->status, row->stacks, row->ends_at, row->rule});
        }
    }
    return count;
}

uint32_t sim_ability_ready_at(const SimWorld *world, SimSlot slot, SimAbilityId ability)
{
    return ability_ready_at(&world->stats, slot, &world->defs->language.abilities.items[ability]);
}

/* It only reads, though a thinker could write. */
SimRefusal sim_ability_check(const SimWorld *world, SimSlot slot, SimAbilityId ability)
{
    return brain_check_cast((Brains *)&world->brains, slot, ability, NULL);
}

SimStatsView sim_unit_stats(const SimWorld *world, SimSlot slot)
{
    const UnitStats *stats = unit_stats(&world->stats, slot);
    Cast cast = world->brains.casts ? world->brains.casts[slot] : (Cast){0};
    bool casting = cast.stage == CAST_STANDING &&
                   cast.ability < world->defs->language.abilities.count &&
                   world->core.units[slot].life == LIFE_ALIVE;
    return (SimStatsView){stats->hp,       stats->speed, stats->sight,
                          stats->detect,   stats->armor, stats->weapon,
                          stats->disables, casting,      casting ? cast.ability : 0};
}

int32_t sim_unit_load(const SimWorld *world, SimSlot slot, SimVarId var)
{
    return unit_is_site(&world->stats, slot) ? 0 : unit_load(&world->stats, slot, var);
}

int32_t sim_unit_stock(const SimWorld *world, SimSlot slot, SimVarId var)
{
    return unit_stock(&world->stats, slot, var);
}

int32_t sim_cell_stock(const SimWorld *world, Vec2 at, SimVarId var)
{
    return obstacle_stock(&world->rules, at, var);
}

uint32_t sim_unit_work_left(const SimWorld *world, SimSlot slot)
{
    return unit_is_site(&world->stats, slot)
               ? u32_min(world->stats.work_left[slot], site_work(unit_type(&world->core, slot)))
               : 0;
}

int32_t sim_team_provided(const SimWorld *world, SimTeamId team, SimVarId var)
{
    return (int32_t)team_supply(&world->stats, team, var).provided;
}

const char *sim_event_text(const SimWorld *world, const SimEvent *event)
{
    bool has_text = event->kind == SIM_EVENT_SAY || event->kind == SIM_EVENT_WARNING ||
                    event->kind == SIM_EVENT_PRINT;
    return has_text && (uint32_t)event->amount < world->rules.texts.count
               ? world->rules.texts.items + event->amount
               : "";
}
