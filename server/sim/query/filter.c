/* The one filter that steps, hooks, weapons, abilities and brains find units with. */
#include "candidates.h"

#include "common/sort.h"

/* So that a distance typed as exactly `within` is within it, however the floats round. */
static const float TOLERANCE = 0.0002f;

enum {
    SLOTS_A_UNIT_OF_WORK = 16 /* passing over a slot is that much cheaper than testing a unit */
};

static bool allows(SimIdList list, uint32_t id)
{
    return list.count == 0 || sim_id_list_has(list, id);
}

static bool has_right_tags(const SimFilter *filter, const SimTags *tags)
{
    uint64_t wrong = 0;
    for (int i = 0; i < SIM_MAX_TAGS / 64; i++) {
        wrong |=
            (filter->tags.bits[i] & ~tags->bits[i]) | (filter->without.bits[i] & tags->bits[i]);
    }
    return !wrong;
}

bool filter_meets_kind(const SimFilter *filter, const Unit *unit, const SimTags *tags)
{
    return allows(filter->types, unit->type) && allows(filter->names, unit->name) &&
           allows(filter->teams, unit->team) && allows(filter->owners, unit->owner) &&
           has_right_tags(filter, tags);
}

static SimTeamMask team_bit_of(const Core *core, const RuleContext *context, SimRole role)
{
    SimTeamId team = context_holder(core, context, role).team;
    return team == SIM_NO_TEAM ? 0 : sim_team_bit(team);
}

SimTeamMask filter_teams(const Core *core, const SimFilter *filter, const RuleContext *context)
{
    SimTeamMask teams = filter->teams.count ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < filter->teams.count; i++) {
        teams |= sim_team_bit((SimTeamId)filter->teams.items[i]);
    }
    teams &= filter->team_of ? team_bit_of(core, context, filter->team_of) : UINT32_MAX;
    teams &= filter->owner_of ? team_bit_of(core, context, filter->owner_of) : UINT32_MAX;
    SimTeamId own = context->self.who.team;
    if (filter->side == SIM_SIDE_ANY) {
        return teams;
    }
    return own == SIM_NO_TEAM
               ? 0
               : teams & (filter->side == SIM_SIDE_ENEMY ? team_enemies(core, own)
                                                         : core->defs->teams[own].friends);
}

static Vec2 anchor_of(const SimFilter *filter, const RuleContext *context)
{
    return filter->has_around ? context_place(context, filter->around) : context->self.at;
}

static bool anchor_flies(const SimDefs *defs, const SimFilter *filter, const RuleContext *context)
{
    SimRole role = filter->has_around ? filter->around.role : SIM_SELF;
    Source who = role == SIM_SELF    ? context->self.who
                 : role == SIM_OTHER ? context->other.who
                                     : NOBODY.who;
    return who.ref && who.type < defs->type_count && defs->types[who.type].moves == CLASS_AIR;
}

static bool meets_place(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                        Vec2 at, bool flies)
{
    Vec2 inside = vec2_sub(at, filter->corner);
    if (filter->has_area && (inside.x < 0 || inside.y < 0 || inside.x >= filter->size.x ||
                             inside.y >= filter->size.y)) {
        return false;
    }
    if (!filter->has_within && !filter->has_view) {
        return true;
    }
    Vec2 anchor = anchor_of(filter, context);
    float distance = vec2_distance(at, anchor);
    return (!filter->has_within || distance <= filter->within + TOLERANCE) &&
           (!filter->has_view ||
            (flies || anchor_flies(crowd->defs, filter, context) ||
             grid_in_view(&crowd->terrain->grid, at, anchor, distance)) == filter->in_view);
}

/* All but its team. */
static bool meets(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                  const Unit *unit, const UnitStats *stats, Vec2 at)
{
    float health = filter->has_health ? (float)unit->hp / (float)stats->hp : 0;
    return filter_meets_kind(filter, unit, &stats->tags) &&
           (filter->takes_untargetable || !sim_tags_have(&stats->tags, SIM_TAG_UNTARGETABLE)) &&
           (!filter->owner_of ||
            unit->owner == context_holder(crowd->core, context, filter->owner_of).seat) &&
           (!filter->has_health ||
            (health >= filter->least_health && health <= filter->most_health)) &&
           meets_place(crowd, filter, context, at,
                       crowd->defs->types[unit->type].moves == CLASS_AIR);
}

static bool unit_meets(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                       SimSlot slot)
{
    const Unit *unit = &crowd->core->units[slot];
    return allows(filter->types, unit->type) &&
           meets(crowd, filter, context, unit, unit_stats(crowd->stats, slot),
                 crowd->bodies[slot].position);
}

bool filter_meets_unit(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                       SimSlot slot)
{
    return filter_teams(crowd->core, filter, context) &
               sim_team_bit(crowd->core->units[slot].team) &&
           unit_meets(crowd, filter, context, slot);
}

bool filter_meets(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                  const Party *party)
{
    SimSlot slot = party_slot(crowd->core, party);
    if (slot || !party->who.ref || party->who.team == SIM_NO_TEAM) {
        return slot && filter_meets_unit(crowd, filter, context, slot);
    }
    Unit gone = {.name = party->name,
                 .type = party->who.type,
                 .team = party->who.team,
                 .owner = party->who.seat};
    return filter_teams(crowd->core, filter, context) & sim_team_bit(gone.team) &&
           meets(crowd, filter, context, &gone, &crowd->stats->blocks.items[gone.type], party->at);
}

typedef struct FilterSearch {
    const Crowd *crowd;
    const SimFilter *filter;
    const RuleContext *context;
    FilterVisitor *visit;
    void *data;
    SimTeamMask teams;
    uint32_t work, passed;
} FilterSearch;

static float offer(void *argument, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    FilterSearch *search = argument;
    if (search->crowd->core->units[slot].life != LIFE_ALIVE) {
        return limit;
    }
    search->work++;
    bool found = unit_meets(search->crowd, search->filter, search->context, slot);
    return found && !search->visit(search->data, slot) ? -1 : limit;
}

/* False once the visitor has had enough. */
static bool offer_slot(FilterSearch *search, SimSlot slot)
{
    search->passed++;
    return !(search->teams & sim_team_bit(search->crowd->core->units[slot].team)) ||
           offer(search, slot, 0, 0) >= 0;
}

static void visit_candidates(FilterSearch *search, const Candidates *candidates)
{
    for (uint32_t i = 0; i < candidates->set_count; i++) {
        EACH_IN_SET (candidate, candidates->sets[i]) {
            if (!offer_slot(search, candidate.slot)) {
                return;
            }
        }
    }
}

static CrowdSearch circle_round(const FilterSearch *search)
{
    const SimFilter *filter = search->filter;
    Vec2 half = vec2_scale(filter->size, 0.5f);
    return filter->has_within ? (CrowdSearch){anchor_of(filter, search->context),
                                              filter->within + 0.01f, search->teams}
                              : (CrowdSearch){vec2_add(filter->corner, half),
                                              vec2_length(half) + 0.01f, search->teams};
}

uint32_t filter_visit(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                      FilterVisitor *visit, void *data)
{
    FilterSearch search = {
        crowd, filter, context, visit, data, filter_teams(crowd->core, filter, context), .work = 1};
    bool has_place = filter->has_within || filter->has_area;
    CrowdSearch circle = circle_round(&search);
    Candidates candidates;
    if (candidates_find(crowd->stats, filter, &candidates) &&
        (!has_place || are_few_for_a_search(candidates.unit_count, circle.radius))) {
        visit_candidates(&search, &candidates);
    } else if (has_place) {
        crowd_search(crowd, circle, offer, &search);
        search.work += (uint32_t)float_min(circle.radius, MAP_MAX_SIDE) / 4;
    } else {
        for (SimSlot slot = 1; slot < crowd->core->slot_end && offer_slot(&search, slot);) {
            slot++;
        }
    }
    return search.work + search.passed / SLOTS_A_UNIT_OF_WORK;
}

uint64_t filter_rank(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                     SimSlot slot)
{
    switch (filter->pick) {
    case SIM_PICK_WEAKEST:
        return (uint64_t)crowd->core->units[slot].hp << 32 | slot;
    case SIM_PICK_RANDOM:
        return hash_mix(random_bits(crowd->core, context->draw, RANDOM_PICK), slot) << 32 | slot;
    default:
        return sort_key(
            vec2_distance_squared(crowd->bodies[slot].position, anchor_of(filter, context)), slot);
    }
}

static bool count_down(void *data, SimSlot slot)
{
    (void)slot;
    uint32_t *left = data;
    return --*left > 0;
}

uint32_t filter_count(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                      uint32_t enough, uint32_t *work)
{
    enough = filter->most ? u32_min(enough, filter->most) : enough;
    uint32_t left = enough;
    *work += filter_visit(crowd, filter, context, count_down, &left);
    return enough - left;
}
