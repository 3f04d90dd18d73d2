/* What the team has, and has on its way. */
#include "turn.h"

/* With no building this near to its home, it takes another for that. */
static const float HOME_RADIUS = 12;

static void describe_types(Turn *turn)
{
    EACH_TYPE(type, turn)
    {
        const SimEconomy *economy = economy_of(turn, type);
        float price = 0;
        for (uint32_t i = 0; i < economy->cost.count; i++) {
            price += (float)economy->cost.items[i].value;
            turn->vars[economy->cost.items[i].var].is_a_cost = true;
        }
        turn->types[type].price = float_max(price / (float)u32_max(economy->squad, 1), 1);
        turn->types[type].strength = matchup_strength(turn, type);
    }
}

static void note_income(Turn *turn, SimVarValues income)
{
    for (uint32_t i = 0; i < income.count; i++) {
        turn->vars[income.items[i].var].is_earned |= income.items[i].value > 0;
    }
}

static void count_money(Turn *turn)
{
    EACH_VAR(var, turn)
    {
        /* Whether a caster has enough of its own, such as mana, shows when it is told to cast. */
        const SimVar *row = &turn->defs->language.vars.items[var];
        turn->vars[var].budget =
            row->scope == SIM_OF_UNIT
                ? SIM_MAX_VALUE
                : var_value(turn->rules->stats, var, (Holder){.team = turn->team});
        turn->vars[var].is_earned = row->rate > 0;
    }
    note_income(turn, turn->defs->teams[turn->team].rules.income);
}

/* A cast is paid for when it lands, so the money has to be kept until then. */
static void note_morph(Turn *turn, SimSlot slot)
{
    const Cast *casts = turn->rules->brains->casts;
    if (!casts || casts[slot].stage == CAST_NONE ||
        casts[slot].ability >= turn->defs->language.abilities.count) {
        return;
    }
    const SimAbility *ability = &turn->defs->language.abilities.items[casts[slot].ability];
    SimTypeId type;
    if (ability_morphs_into(ability, &type)) {
        turn->types[type].coming++;
        for (uint32_t i = 0; i < ability->cost.count; i++) {
            turn->vars[ability->cost.items[i].var].budget -= ability->cost.items[i].value;
        }
    }
}

/* Money in a queue is idle, so it adds only to one that would run out before its next turn. */
static void note_trainer(Turn *turn, SimSlot slot)
{
    const Trainer *trainer = trainer_find(turn->rules, slot);
    uint32_t length = trainer ? trainer->count : 0;
    uint64_t busy_until = length ? trainer->started : 0;
    for (uint32_t i = 0; i < length; i++) {
        const SimEconomy *economy = economy_of(turn, trainer->queue[i]);
        turn->types[trainer->queue[i]].coming += u32_max(economy->squad, 1);
        busy_until += economy->train_time;
    }
    if (length < 2 && busy_until <= (uint64_t)turn->tick + turn->settings->interval) {
        ARRAY_PUSH(&turn->trainers, slot);
    }
}

static void note_unit(Turn *turn, SimSlot slot)
{
    const SimType *type = unit_type(turn->core, slot);
    TypeFacts *facts = &turn->types[type_of(turn, slot)];
    if (type->economy.footprint) {
        ARRAY_PUSH(&turn->buildings, slot);
    }
    if (unit_is_site(turn->rules->stats, slot)) {
        facts->coming++;
        return;
    }
    facts->finished++;
    note_income(turn, type->economy.income);
    note_morph(turn, slot);
    if (unit_has_tag(turn->rules->stats, slot, SIM_TAG_UNCOMMANDABLE) ||
        turn->core->units[slot].route) {
        return;
    }
    if (type_takes(type, SIM_COMMAND_TRAIN)) {
        note_trainer(turn, slot);
    }
    if (type_is_worker(type)) {
        ARRAY_PUSH(&turn->workers, slot);
    } else if (type_joins_army(turn, type_of(turn, slot))) {
        ARRAY_PUSH(&turn->soldiers, slot);
    }
}

/* A hall, or else any building, or else any unit. */
static void choose_home(Turn *turn)
{
    SimSlot best = 0;
    for (uint32_t i = 0; i < turn->buildings.count && !best; i++) {
        SimSlot slot = turn->buildings.items[i];
        best = type_trains_workers(turn->defs, unit_type(turn->core, slot)) ? slot : 0;
    }
    const SlotList *lists[] = {&turn->buildings, &turn->workers, &turn->soldiers};
    for (size_t i = 0; i < COUNT_OF(lists) && !best; i++) {
        best = lists[i]->count ? lists[i]->items[0] : 0;
    }
    if (best) {
        turn->state->home = place_of(turn, best);
    }
}

void survey_team(Turn *turn)
{
    describe_types(turn);
    count_money(turn);
    EACH_LIVING_UNIT (slot, turn->core) {
        if (turn->core->units[slot].team == turn->team) {
            note_unit(turn, slot);
        }
    }
    Vec2 home = turn->state->home;
    SimSlot nearest = nearest_unit(turn, &turn->buildings, home);
    if (vec2_equal(home, vec2(0, 0)) ||
        (nearest && vec2_distance(place_of(turn, nearest), home) > HOME_RADIUS)) {
        choose_home(turn);
    }
}
