/* Whether standing bodies have already taken the room that a unit is walking toward. */
#include "journey.h"

enum {
    MOST_SAMPLES_A_LEG = 8,
    MOST_LEGS = 6
};

/* Whether the standing bodies round a point have the area of `count` bodies like the asker's. */
static bool has_standing(const Travel *travel, SimSlot asker, Vec2 point, float within, float count)
{
    float radius = travel->crowd->bodies[asker].radius;
    return crowd_standing_area(travel->crowd, (CrowdCircle){point, within, asker}) >=
           count * radius * radius;
}

/* Whether the asker, put at the point, would overlap a standing body. */
static bool is_covered(const Travel *travel, SimSlot asker, Vec2 point)
{
    return crowd_is_covered(travel->crowd,
                            (CrowdCircle){point, travel->crowd->bodies[asker].radius, asker});
}

static bool is_filled(const Travel *travel, SimSlot slot, Vec2 point, bool tightly)
{
    /* Five within this distance is about three quarters of the tightest packing. */
    return tightly
               ? has_standing(travel, slot, point, 3.25f * travel->crowd->bodies[slot].radius, 4.5f)
               : is_covered(travel, slot, point);
}

/* Starts at the far end, which is the likeliest to be free. */
static bool leg_is_filled(const Travel *travel, SimSlot slot, Vec2 from, Vec2 to, bool tightly)
{
    float bodies = vec2_distance(from, to) / (4 * travel->crowd->bodies[slot].radius);
    int samples = (int)float_clamp(bodies, 1, MOST_SAMPLES_A_LEG);
    for (int i = samples; i > 0; i--) {
        Vec2 point = vec2_add_scaled(from, vec2_sub(to, from), (float)i / (float)samples);
        if (!is_filled(travel, slot, point, tightly)) {
            return false;
        }
    }
    return true;
}

bool way_is_filled(const Travel *travel, SimSlot slot, bool tightly)
{
    const Journey *journey = &travel->journeys[slot];
    Vec2 from = travel->crowd->bodies[slot].position;
    if (journey->waypoint && !is_filled(travel, slot, journey->place, tightly)) {
        return false;
    }
    uint32_t at = journey->waypoint;
    for (int leg = 0; at && leg < MOST_LEGS; leg++) {
        const Waypoint *waypoint = &travel->waypoints.items[at];
        if (!leg_is_filled(travel, slot, from, waypoint->corner, tightly)) {
            return false;
        }
        from = waypoint->corner;
        at = waypoint->next;
    }
    return at || leg_is_filled(travel, slot, from, journey->place, tightly);
}

typedef struct WalkerCount {
    const Body *bodies;
    uint32_t count;
} WalkerCount;

static float count_walker(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    WalkerCount *walkers = context;
    walkers->count += body_mode_walks(walkers->bodies[slot].posture);
    return limit;
}

bool is_among_walkers(const Travel *travel, SimSlot slot)
{
    const Body *body = &travel->crowd->bodies[slot];
    WalkerCount walkers = {travel->crowd->bodies, 0};
    CrowdSearch near = {body->position, 7 * body->radius, UINT32_MAX};
    crowd_search(travel->crowd, near, count_walker, &walkers);
    return walkers.count > 8;
}

bool has_no_room(const Travel *travel, SimSlot slot)
{
    const Body *body = &travel->crowd->bodies[slot];
    if (has_standing(travel, slot, body->position, 3.25f * body->radius, 5.5f)) {
        return true;
    }
    /* Only for a target of about its own size, which then counts as one of them. */
    Approach target = journey_approach(&travel->journeys[slot]);
    float radius = body->radius, ring = float_max(target.range, 2 * radius);
    bool may_be_larger = crowd_largest_radius(travel->crowd) > 1.5f * radius;
    return target.range > 0 && target.half_side == 0 &&
           !(may_be_larger && has_standing(travel, slot, target.at, 0.5f * radius, 2.5f)) &&
           has_standing(travel, slot, target.at, ring + radius, 3.1f * ring / radius);
}
