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

bool target_is_surrounded(const Travel *travel, SimSlot slot, Vec2 target, float range,
                          bool tightly)
{
    const Body *body = &travel->crowd->bodies[slot];
    Vec2 toward = vec2_direction(vec2_sub(target, body->position), vec2(0, 0));
    if (!is_covered(travel, slot, vec2_add_scaled(body->position, toward, body->radius))) {
        return false;
    }
    /* As many as fit round the edge of its range, with the gaps that a ring always has. */
    float ring = float_max(range, 2 * body->radius);
    float count = (tightly ? 2.7f : 1.9f) * ring / body->radius;
    return has_standing(travel, slot, target, ring + body->radius, count);
}
