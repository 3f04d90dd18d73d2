/*
 * Shortest routes all graze the same corner, and a crowd that aims at one point passes it in single
 * file. So a unit that is being held up aims wide of its corner, by more the longer that lasts, and
 * each unit takes its own share of the room there. A unit that walks freely keeps the shortest way.
 */
#include "journey.h"

#include "shortcut.h"

#define FREE_HEADWAY 0.97f /* a walker that makes less is being held up */
#define WIDENING 1.05f     /* at each look, for a walker at a standstill */
#define WIDEST_OFFSET 2.0f
#define MOST_ROOM 50.0f /* cells beside a corner that a stream will use */
#define WIDEST_PASSAGE                                                        \
    14.0f /* with less room than this, it spreads over its whole lane at once \
           */

/* In shares of the room beside a corner. */
typedef struct CornerLane {
    float inner, outer;
} CornerLane;

/* Streams keep right, so one that turns left takes the outside. In a passage, then in the open. */
static const CornerLane LANES[2][2] = {{{0, 0.45f}, {0.55f, 1}}, {{0, 0.55f}, {0.4f, 0.95f}}};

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

void corner_offset_adapt(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (body_mode_walks(body->posture)) {
        float change = (FREE_HEADWAY - body_headway(travel, body)) * WIDENING;
        /* A wall or a sharp corner slows it too, which is no reason to leave a road. */
        WalkerCourse course = travel->crowd->steering[slot];
        if (travel->terrain->has_speeds && course.slowing == 0 && course.left == 0) {
            change = -WIDEST_OFFSET;
        }
        journey->corner_offset = float_clamp(journey->corner_offset + change, 0, WIDEST_OFFSET);
    }
}

/* From its corner, away from the wall that it turns round. */
static Vec2 outward_from_corner(const Travel *travel, const Body *body, const Journey *journey)
{
    Vec2 corner = journey_aim(travel, journey), way = vec2_sub(corner, body->position);
    bool turns_right = vec2_cross(way, vec2_sub(journey_aim_after(travel, journey), corner)) > 0;
    return vec2_scale(vec2_right(vec2_direction(way, vec2(1, 0))), turns_right ? -1 : 1);
}

bool corner_is_in_a_gap(const Travel *travel, SimSlot slot, float width)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    const Grid *grid = body_grid(travel->crowd, body);
    Vec2 corner = journey_aim(travel, journey);
    if (vec2_distance(body->position, corner) > 4 * width) {
        return false;
    }
    /* A corner may stand just before the gap, so it also measures across the way beyond. */
    Vec2 out = vec2_direction(vec2_sub(journey_aim_after(travel, journey), corner), vec2(1, 0));
    Vec2 inside = vec2_add_scaled(corner, out, body->radius + 0.3f), right = vec2_right(out);
    return open_distance(grid, corner, outward_from_corner(travel, body, journey), width) < width ||
           open_distance(grid, inside, right, width) +
                   open_distance(grid, inside, vec2_scale(right, -1), width) <
               width;
}

/* How far outward of its corner it passes. */
static float share_of_the_room(const Travel *travel, SimSlot slot, Vec2 way, Vec2 outward)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    float wanted = float_min(journey->corner_offset * vec2_length(way) / 0.6f, MOST_ROOM);
    float room = open_distance(body_grid(travel->crowd, body), journey_aim(travel, journey),
                               outward, float_max(wanted, WIDEST_PASSAGE));
    float fraction = hash_fraction(hash_mix(0, slot));
    bool turns_left = vec2_dot(outward, vec2_right(way)) > 0, is_open = room >= WIDEST_PASSAGE;
    CornerLane lane = LANES[is_open][turns_left];
    return (lane.inner + fraction * (lane.outer - lane.inner)) *
           (is_open ? float_min(room, wanted) : float_max(room - body->radius, 0));
}

bool corner_offset_aim(const Travel *travel, SimSlot slot, Vec2 *aim)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (!journey->waypoint || journey->corner_offset <= 0) {
        return false;
    }
    Vec2 corner = journey_aim(travel, journey), beyond = journey_aim_after(travel, journey);
    Vec2 way = vec2_sub(corner, body->position);
    Vec2 outward = outward_from_corner(travel, body, journey);
    float offset = share_of_the_room(travel, slot, way, outward);
    float leniency = journey_seconds(travel, journey) > 2 ? 1 : 0.5f; /* or it could stay wedged */
    /* The way on must be in view from there, or it would be led along a wall and past a door. */
    for (int tries = 0; tries < 2; tries++) {
        Vec2 wide = vec2_add_scaled(corner, outward, tries ? offset * 0.4f : offset);
        if (grid_can_walk(body_grid(travel->crowd, body), wide, beyond, body->radius) &&
            grid_can_walk(body_grid(travel->crowd, body), body->position, wide,
                          body->radius * leniency) &&
            shortcut_pays(travel, body, journey, wide)) {
            *aim = wide;
            return true;
        }
    }
    return false;
}
