/* Buying what fights: soldiers, the buildings that they need, research and towers. */
#include "turn.h"

/* A type is worth new buildings if it weighs this share of the best that it can already train. */
static const float WORTH_UNLOCKING = 0.2f;
/* Research is worth its price once the units that it helps cost this many times as much. */
static const float WORTH_RESEARCHING = 4;
/* A type may exceed its share by this factor rather than leave its trainer idle. */
static const float OVER_SHARE = 1.5f;
static const float STALLED_SECONDS = 90;

static bool is_recruitable(const Turn *turn, SimTypeId type)
{
    return turn->types[type].weight > 0 && turn->types[type].recipe.is_ready;
}

/* The price of those that it has and half of one more, over its weight. */
static float fullness(const Turn *turn, SimTypeId type)
{
    const TypeFacts *facts = &turn->types[type];
    return ((float)type_total(turn, type) + 0.5f) * facts->price / facts->weight;
}

/* The type that is furthest below its share. */
static bool most_needed(const Turn *turn, bool with_free_trainer, SimTypeId *found)
{
    float least = INFINITY;
    EACH_TYPE(type, turn)
    {
        if (is_recruitable(turn, type) && fullness(turn, type) < least &&
            (!with_free_trainer || free_trainer(turn, type))) {
            least = fullness(turn, type);
            *found = type;
        }
    }
    return least < INFINITY;
}

/* The weightiest type that it cannot train yet. */
static bool next_to_unlock(const Turn *turn, SimTypeId *found)
{
    float best_ready = 0, best = 0;
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        if (facts->recipe.is_ready) {
            best_ready = float_max(best_ready, facts->weight);
        } else if (facts->recipe.method && facts->weight / (float)facts->recipe.depth > best) {
            best = facts->weight / (float)facts->recipe.depth;
            *found = type;
        }
    }
    return best > 0 && turn->types[*found].weight >= WORTH_UNLOCKING * best_ready;
}

static float price_of_those_helped(const Turn *turn, const SimStatus *status)
{
    float price = 0;
    EACH_TYPE(type, turn)
    {
        Unit unit = {.type = type, .team = turn->team};
        if (turn->types[type].finished &&
            (status->affects ? filter_meets_kind(status->affects, &unit,
                                                 &turn->rules->stats->blocks.items[type].tags)
                             : !economy_of(turn, type)->footprint)) {
            price += (float)turn->types[type].finished * turn->types[type].price;
        }
    }
    return price;
}

static bool next_to_research(const Turn *turn, SimTypeId *found)
{
    float best = WORTH_RESEARCHING;
    EACH_TYPE(type, turn)
    {
        const SimEconomy *economy = economy_of(turn, type);
        const TypeFacts *facts = &turn->types[type];
        if (economy->is_research && facts->recipe.method && !facts->coming) {
            const SimStatus *status = &turn->defs->language.statuses.items[economy->research];
            bool does_something = status->modifiers.count || status->hooks.count;
            float worth = does_something ? price_of_those_helped(turn, status) / facts->price : 0;
            *found = worth > best ? type : *found;
            best = float_max(worth, best);
        }
    }
    return best > WORTH_RESEARCHING;
}

static bool may_spend(const Turn *turn, Account account, float share, SimTypeId type)
{
    const float *spent = turn->state->spent;
    return spent[account] + turn->types[type].price < share * spent[ACCOUNT_ARMY];
}

static void advance_tech(Turn *turn)
{
    float share = turn->level->tech_share;
    SimTypeId type = 0;
    if (next_to_unlock(turn, &type) && may_spend(turn, ACCOUNT_TECH, share, type) &&
        purchase(turn, type, ACCOUNT_TECH) == PURCHASE_SAVING) {
        return;
    }
    if (next_to_research(turn, &type) && may_spend(turn, ACCOUNT_TECH, share, type)) {
        purchase(turn, type, ACCOUNT_TECH);
    }
}

/* Halfway to the rally point, where it covers both the hall and the soldiers. */
static void add_tower(Turn *turn)
{
    float best = 0;
    SimTypeId tower = 0;
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        if (facts->recipe.is_ready && economy_of(turn, type)->footprint && facts->strength > 0 &&
            !facts->coming && mix_merit(turn, type) > best) {
            best = mix_merit(turn, type);
            tower = type;
        }
    }
    if (best > 0 && may_spend(turn, ACCOUNT_DEFENCE, turn->level->defence_share, tower)) {
        purchase_near(turn, tower, ACCOUNT_DEFENCE,
                      vec2_scale(vec2_add(turn->state->home, turn->rally), 0.5f));
    }
}

/* Fills the free trainers. Returns whether the army can go on growing. */
static bool recruit(Turn *turn)
{
    SimTypeId needed = 0, type = 0;
    while (most_needed(turn, false, &needed)) {
        if (!most_needed(turn, true, &type) ||
            (fullness(turn, type) > OVER_SHARE * fullness(turn, needed) &&
             !purchase_is_affordable(turn, type, 4))) {
            return true;
        }
        Purchase outcome = purchase(turn, type, ACCOUNT_ARMY);
        if (outcome == PURCHASE_IMPOSSIBLE) {
            turn->types[type].weight = 0;
        } else if (outcome != PURCHASE_MADE) {
            return true;
        }
    }
    return false;
}

/* Money that is left over while the trainers are busy means that there are too few of them. */
static void add_trainer(Turn *turn)
{
    SimTypeId type = 0;
    if (!most_needed(turn, false, &type) || free_trainer(turn, type)) {
        return;
    }
    SimTypeId trainer = turn->types[type].recipe.maker;
    const TypeFacts *facts = &turn->types[trainer];
    if (facts->recipe.is_ready && facts->finished < turn->level->most_trainers &&
        purchase_is_affordable(turn, type, 2 + 3 * (int)facts->coming) &&
        type_total(turn, trainer) < turn->level->most_trainers) {
        purchase(turn, trainer, ACCOUNT_ECONOMY);
    }
}

/* Its money may be due in theory and never come, as when its workers cannot get through. */
static bool has_stalled(Turn *turn)
{
    EACH_TYPE(type, turn)
    {
        if (turn->types[type].coming) {
            turn->state->busy_at = turn->tick;
        }
    }
    return seconds_since(turn, turn->state->busy_at) > STALLED_SECONDS;
}

void production_plan(Turn *turn)
{
    SimTypeId type = 0;
    bool is_starting = !most_needed(turn, false, &type) && next_to_unlock(turn, &type) &&
                       purchase(turn, type, ACCOUNT_ECONOMY) != PURCHASE_IMPOSSIBLE;
    while (!is_starting && mix_find_answer(turn, &type) &&
           purchase(turn, type, ACCOUNT_ARMY) == PURCHASE_MADE) {
    }
    if (!is_starting && !turn->threat.strength) {
        advance_tech(turn);
        add_tower(turn);
    }
    bool can_grow = recruit(turn) || is_starting;
    turn->all_in = !can_grow || has_stalled(turn);
    add_trainer(turn);
}
