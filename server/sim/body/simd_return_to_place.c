/* A unit that has arrived steps aside for others, and then goes back to its place. */
#include "simd_kernels.h"

/* It starts back from beyond the first distance, and stops within the second. */
#define STRAYED 0.8f
#define BACK_IN_PLACE 0.15f

/*
 * Walkers within this distance of touching may be what keeps it from its place. While a row is
 * pushed, only those within a look and one more row are sure to have been given their postures.
 */
#define TRAFFIC_RANGE (LOOK_AHEAD + 0.47f)

enum {
    TICKS_BETWEEN_REVIEWS = 8
};

typedef struct Traffic {
    const Body *bodies;
    bool found;
} Traffic;

static float find_walker(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    Traffic *traffic = context;
    traffic->found = !body_mode_stands(traffic->bodies[slot].posture);
    return traffic->found ? -1 : limit;
}

static bool is_in_traffic(const Crowd *crowd, const Body *body)
{
    Traffic traffic = {crowd->bodies, false};
    /* From where its step began, since rows further from that may be yet to get their postures. */
    CrowdSearch near = {vec2_sub(body->position, body->velocity), 2 * body->radius + TRAFFIC_RANGE,
                        UINT32_MAX};
    FOR_THIS_BUILD(crowd_search)(crowd->index, near, find_walker, &traffic);
    return traffic.found;
}

void FOR_THIS_BUILD(crowd_keep_place)(Crowd *crowd, SimSlot slot, float pace)
{
    Body *body = &crowd->bodies[slot];
    Vec2 way = vec2_sub(body->aim, body->position);
    float distance = vec2_length(way);
    if (body->mode == BODY_PARKED) {
        body->mode = distance > STRAYED ? BODY_RETURNING : BODY_PARKED;
        return;
    }
    bool hindered = vec2_dot(body->velocity, way) < 0.7f * pace * distance;
    if (distance < (hindered ? 0.6f * STRAYED : BACK_IN_PLACE) || pace == 0) {
        body->mode = BODY_PARKED;
    } else if (hindered && (crowd->core->tick + slot) % TICKS_BETWEEN_REVIEWS == 0 &&
               !is_in_traffic(crowd, body)) {
        /* What blocks it will not pass, so its place comes to meet it: every return ends. */
        body->aim = vec2_add_scaled(body->aim, way, -float_min(2 * pace / distance, 1));
    }
}
