#include "candidates.h"

/* False if there is no room. A list may name the same twice. */
static bool add_set(Candidates *candidates, const SlotSet *set)
{
    bool is_new = set->count > 0;
    for (uint32_t i = 0; is_new && i < candidates->set_count; i++) {
        is_new = candidates->sets[i] != set;
    }
    if (!is_new || candidates->set_count == MOST_CANDIDATE_SETS) {
        return !is_new;
    }
    candidates->sets[candidates->set_count++] = set;
    candidates->unit_count += set->count;
    return true;
}

static bool add_listed(Candidates *candidates, const SlotSet *sets, SimIdList ids)
{
    bool fits = true;
    for (uint32_t i = 0; fits && i < ids.count; i++) {
        fits = add_set(candidates, &sets[ids.items[i]]);
    }
    return fits;
}

/* Whether it asks for a tag that no unit can gain, and that is not among these. */
static bool rules_out(const Stats *stats, const SimFilter *filter, const SimTags *tags)
{
    uint64_t lacking = 0;
    for (int i = 0; i < SIM_MAX_TAGS / 64; i++) {
        lacking |= filter->tags.bits[i] & ~stats->gained_tags.bits[i] & ~tags->bits[i];
    }
    return lacking;
}

bool candidates_find(const Stats *stats, const SimFilter *filter, Candidates *candidates)
{
    candidates->set_count = candidates->unit_count = 0;
    if (filter->names.count) {
        return add_listed(candidates, stats->of_name, filter->names);
    }
    if (filter->types.count) {
        return add_listed(candidates, stats->of_type, filter->types);
    }
    bool narrows = rules_out(stats, filter, &(SimTags){0});
    for (uint32_t type = 0; narrows && type < stats->defs->type_count; type++) {
        narrows = stats->of_type[type].count == 0 ||
                  rules_out(stats, filter, &stats->defs->types[type].tags) ||
                  add_set(candidates, &stats->of_type[type]);
    }
    return narrows;
}
