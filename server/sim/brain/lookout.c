/*
 * What makes an idle army cheap. A unit that wakes only to look for enemies joins a party of its
 * neighbours in the list, and if one search finds no enemy near the whole party, none of them
 * thinks.
 */
#include "brain/mind.h"

enum {
    PARTY_SIZE = 16
};

/* The width and height of a party, beyond which one search would cost more than it saves. */
static const float PARTY_SPAN = 24;

typedef struct Party {
    const SimWorld *world;
    Vec2 low, high; /* the box round its members */
    float sight;
    SimTeamMask enemies;
    bool alarmed;
} Party;

static bool only_looks(const SimWorld *world, SimSlot slot)
{
    const Mind *mind = &world->brains.minds[slot];
    return mind_is(mind, MIND_ONLY_LOOKING) && world->wake[slot] == mind->scan_at;
}

static bool join(Party *party, SimSlot slot)
{
    const SimWorld *world = party->world;
    Vec2 at = world->bodies[slot].position;
    Vec2 low = vec2(float_min(party->low.x, at.x), float_min(party->low.y, at.y));
    Vec2 high = vec2(float_max(party->high.x, at.x), float_max(party->high.y, at.y));
    if (!only_looks(world, slot) || high.x - low.x > PARTY_SPAN || high.y - low.y > PARTY_SPAN) {
        return false;
    }
    party->low = low;
    party->high = high;
    party->sight = float_max(party->sight, unit_type(world, slot)->behaviour.sight + 0.01f);
    party->enemies |= team_enemies(world, world->units[slot].team);
    return true;
}

static float notice(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    Party *party = context;
    Vec2 at = party->world->bodies[slot].position;
    Vec2 nearest = vec2(float_clamp(at.x, party->low.x, party->high.x),
                        float_clamp(at.y, party->low.y, party->high.y));
    party->alarmed |= vec2_distance_squared(at, nearest) <= party->sight * party->sight;
    return party->alarmed ? -1 : limit;
}

static bool sees_nobody(Party *party)
{
    Vec2 half = vec2_scale(vec2_sub(party->high, party->low), 0.5f);
    CrowdSearch search = {vec2_add(party->low, half), vec2_length(half) + party->sight,
                          party->enemies};
    crowd_search(party->world, search, notice, party);
    return !party->alarmed;
}

static void sleep_until_next_scan(SimWorld *world, SimSlot slot)
{
    world->wake[slot] = world->brains.minds[slot].scan_at =
        world->tick + unit_type(world, slot)->behaviour.scan_interval;
}

Lookout lookout_keep(SimWorld *world, const SimSlot *due, uint32_t count)
{
    if (!only_looks(world, due[0])) {
        return (Lookout){.count = 1};
    }
    Vec2 first = world->bodies[due[0]].position;
    Party party = {.world = world, .low = first, .high = first};
    Lookout lookout = {0};
    while (lookout.count < u32_min(count, PARTY_SIZE) && join(&party, due[lookout.count])) {
        lookout.count++;
    }
    lookout.excused = sees_nobody(&party);
    for (uint32_t i = 0; lookout.excused && i < lookout.count; i++) {
        sleep_until_next_scan(world, due[i]);
    }
    return lookout;
}
