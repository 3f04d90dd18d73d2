/* Which soldiers the army should be made of. */
#include "turn.h"

enum {
    BUILDINGS_SAMPLED = 4
};

static const float RALLY_DISTANCE = 13;
/* A type that can get at none of the enemy's base is still of this much use, at home. */
static const float LEAST_REACH = 0.15f;
/* Before it has found the base: a route that ends this share of the way short of its guess will do.
 */
static const float GUESS_TOLERANCE = 0.25f;
/* Each match's seed makes it like each type up to this much more or less. */
static const float TASTE = 0.5f;
/* It wants this many times the strength of any enemy type among those that can hurt that type. */
static const float ANSWER_MARGIN = 1.2f;

static float share_in_reach(const Turn *turn, SimTypeId type, Vec2 from)
{
    if (!turn->knows_enemy_base) {
        Vec2 end = reach_nearest(turn, type, from, turn->enemy_base);
        float way = vec2_distance(turn->state->home, turn->enemy_base);
        bool on_floor = sim_class_of(turn->defs, type)->speeds[0] > 0 ||
                        turn->defs->types[type].moves == CLASS_AIR;
        return vec2_distance(end, turn->enemy_base) > GUESS_TOLERANCE * way ? 0
               : on_floor                                                   ? 1
                                                                            : 0.4f;
    }
    uint32_t buildings = 0, tried = 0, reached = 0;
    for (uint32_t i = 0; i < turn->enemies.count; i++) {
        buildings += economy_of(turn, turn->enemies.items[i].type)->footprint > 0;
    }
    uint32_t stride = (buildings - 1) / BUILDINGS_SAMPLED + 1;
    for (uint32_t i = 0, number = 0; i < turn->enemies.count; i++) {
        const Sighting *enemy = &turn->enemies.items[i];
        if (economy_of(turn, enemy->type)->footprint && number++ % stride == 0) {
            tried++;
            reached += reach_can_attack(turn, type, from, enemy);
        }
    }
    return (float)reached / (float)u32_max(tried, 1);
}

/* Types of one class and width start from the same place, which is dear to find. */
static void find_launch_place(Turn *turn, SimTypeId type)
{
    const SimType *row = &turn->defs->types[type];
    TypeFacts *facts = &turn->types[type];
    for (SimTypeId earlier = 0; earlier < type; earlier++) {
        const SimType *other = &turn->defs->types[earlier];
        if (turn->types[earlier].can_launch && other->moves == row->moves &&
            grid_body_span(other->radius) == grid_body_span(row->radius)) {
            facts->launch = turn->types[earlier].launch;
            facts->can_launch = true;
            return;
        }
    }
    facts->can_launch = reach_launch_place(turn, type, &facts->launch);
}

float mix_merit(const Turn *turn, SimTypeId type)
{
    const TypeFacts *facts = &turn->types[type];
    float sum = facts->strength,
          total = 1; /* one soldier's worth of enemies that it has not seen */
    EACH_TYPE(enemy, turn)
    {
        const TypeFacts *other = &turn->types[enemy];
        if (turn->level->counters && other->seen > 0 &&
            type_is_soldier(&turn->defs->types[enemy])) {
            float share = other->seen * other->strength / float_max(facts->strength, 1);
            sum += share * matchup_strength_against(turn, type, enemy);
            total += share;
        }
    }
    return sum / total / facts->price;
}

static float times_listed(const Turn *turn, SimTypeId type)
{
    SimTypeList listed = turn->settings->trains;
    float times = 0;
    for (uint32_t i = 0; i < listed.count; i++) {
        times += listed.items[i] == type ? 1.0f : 0;
    }
    return times;
}

/* A list in the settings gives numbers of recruits, and weights are shares of the price. */
static float weigh(const Turn *turn, SimTypeId type)
{
    const TypeFacts *facts = &turn->types[type];
    if (turn->settings->trains.count) {
        return times_listed(turn, type) * facts->price *
               (float)u32_max(economy_of(turn, type)->squad, 1);
    }
    uint64_t random = hash_mix(hash_mix(turn->defs->seed, RANDOM_RECRUIT + turn->team), type);
    float taste = 1 + TASTE * (2 * hash_fraction(random) - 1), merit = mix_merit(turn, type);
    return merit * merit * taste * float_max(facts->reach, LEAST_REACH);
}

/* On the way to the enemy, for those that walk. */
static void choose_rally(Turn *turn)
{
    turn->rally = turn->state->home;
    EACH_TYPE(type, turn)
    {
        if (turn->types[type].can_launch && turn->defs->types[type].moves == CLASS_GROUND) {
            float way = vec2_distance(turn->state->home, turn->enemy_base);
            turn->rally = reach_step(turn, type, turn->types[type].launch, turn->enemy_base,
                                     float_min(RALLY_DISTANCE, way / 4));
            return;
        }
    }
}

void mix_choose(Turn *turn)
{
    float best_reach = 0;
    EACH_TYPE(type, turn)
    {
        TypeFacts *facts = &turn->types[type];
        if ((facts->recipe.method || facts->finished) && turn->defs->types[type].speed > 0 &&
            !economy_of(turn, type)->is_research) {
            find_launch_place(turn, type);
        }
        if (facts->can_launch && type_joins_army(turn, type)) {
            facts->reach = share_in_reach(turn, type, facts->launch);
            facts->weight = facts->recipe.method ? weigh(turn, type) : 0;
            best_reach = float_max(best_reach, facts->finished ? facts->reach : 0);
        }
    }
    EACH_TYPE(type, turn)
    {
        turn->types[type].leads = 2 * turn->types[type].reach >= best_reach;
    }
    choose_rally(turn);
}

/* By how much the soldiers that can hurt the enemy type fall short, unless all of them can. */
static float shortfall_against(const Turn *turn, SimTypeId enemy)
{
    float able = 0, all = 0;
    EACH_TYPE(type, turn)
    {
        if (type_total(turn, type) && type_is_soldier(&turn->defs->types[type])) {
            float strength = (float)type_total(turn, type) * turn->types[type].strength;
            able += matchup_damage(turn, type, enemy) > 0 ? strength : 0;
            all += strength;
        }
    }
    const TypeFacts *facts = &turn->types[enemy];
    float needed = ANSWER_MARGIN * facts->seen * float_max(facts->strength, 1);
    return able > 0 && able >= all ? 0 : needed - able;
}

/* The best that can hurt it, and for choice one that can be had at once. */
static bool choose_answer(const Turn *turn, SimTypeId enemy, SimTypeId *answer)
{
    float most = 0;
    bool some_cannot = false;
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        if (facts->weight > 0) {
            float merit = matchup_strength_against(turn, type, enemy) / facts->price *
                          (facts->recipe.is_ready ? 4.0f : 1.0f);
            some_cannot |= merit == 0;
            *answer = merit > most ? type : *answer;
            most = float_max(merit, most);
        }
    }
    return most > 0 && some_cannot;
}

bool mix_find_answer(const Turn *turn, SimTypeId *type)
{
    float worst = 0;
    EACH_TYPE(enemy, turn)
    {
        float shortfall = turn->types[enemy].seen > 0 ? shortfall_against(turn, enemy) : 0;
        SimTypeId answer = 0;
        if (shortfall > worst && choose_answer(turn, enemy, &answer)) {
            worst = shortfall;
            *type = answer;
        }
    }
    return worst > 0;
}
