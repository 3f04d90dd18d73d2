/*
 * Shortest routes all graze the same corner, and a crowd that aims at one point passes it in single
 * file. So a unit that is being held up aims wide of its corner, by more the longer that lasts, and
 * each unit takes its own share of the room there. A unit that walks freely keeps the shortest way.
 */
#include "travel/journey.h"

extern float TUNE[32];

/* How far open ground goes on from a point, up to `most`. */
static float open_distance(const Grid *grid, Vec2 from, Vec2 direction, float most)
{
    float distance = 0;
    while (distance < most) {
        Vec2 probe = vec2_add_scaled(from, direction, distance + 0.5f);
        if (probe.x < 0 || probe.y < 0 ||
            !cells_are_floor(&grid->map, (int)probe.x, (int)probe.y)) {
            return distance;
        }
        distance += 0.5f + grid_open_radius(grid, probe);
    }
    return most;
}

void berth_adapt(SimWorld *world, SimSlot slot)
{
    Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    if (body_mode_walks(body->posture)) {
        float change = (TUNE[20] - body_headway(world, body)) * TUNE[21];
        journey->berth = float_clamp(journey->berth + change, 0, TUNE[22]);
    }
}

bool berth_find_aim(const SimWorld *world, SimSlot slot, Vec2 *aim)
{
    const Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    if (!journey->waypoint || journey->berth <= 0) {
        return false;
    }
    Vec2 corner = journey_aim(world, journey), beyond = journey_aim_after(world, journey);
    Vec2 way = vec2_sub(corner, body->position);
    bool turns_right = vec2_cross(way, vec2_sub(beyond, corner)) > 0;
    Vec2 outward = vec2_scale(vec2_right(vec2_direction(way, vec2(1, 0))), turns_right ? -1 : 1);
    float wanted = float_min(journey->berth * vec2_length(way), TUNE[23]) / 0.6f;
    float share = TUNE[24] + TUNE[26] * (hash_fraction(hash_mix(0, slot)) - 0.5f);
    float offset = share * open_distance(&world->grid, corner, outward, wanted);
    /* The way on must be in view from there, or it would be led along a wall and past a door. */
    for (int tries = 0; tries < 2; tries++) {
        Vec2 wide = vec2_add_scaled(corner, outward, tries ? offset * 0.4f : offset);
        if (grid_can_walk(&world->grid, wide, beyond, body->radius) &&
            grid_can_walk(&world->grid, body->position, wide, body->radius * 0.5f)) {
            *aim = wide;
            return true;
        }
    }
    return false;
}
