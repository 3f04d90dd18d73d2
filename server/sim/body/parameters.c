/* How a body behaves among others in each of its modes. */
#include "move.h"

static const struct {
    float give;
    float padding; /* as a share of the radius, up to the usual one */
    float avoidance;
    float effort; /* as a share of its speed */
} by_mode[BODY_MODE_COUNT] = {
    [BODY_IDLE] = {3, 0.03f, 0.5f, 0},
    [BODY_PARKED] = {3, 0.03f, PARKED_AVOIDANCE, 0},
    [BODY_RETURNING] = {4, 0.04f, PARKED_AVOIDANCE, 0.9f},
    [BODY_WAITING] = {0.3f, 0.015f, 1, 0},
    [BODY_FIRM] = {FIRM_GIVE, -0.025f, 1, 0},
    [BODY_ANCHORED] = {FIRM_GIVE * FIRM_GIVE, -0.025f, 1, 0},
    [BODY_BUILT] = {FIRM_GIVE, 0, 0, 0},
    [BODY_WALKING] = {1, 0.22f, 1, 1},
    [BODY_SQUEEZING] = {1, 0.22f, 1, 1},
    [BODY_CLOSING] = {1, 0.22f, CLOSING_AVOIDANCE, 1},
    [BODY_STEERED] = {1, 0.04f, 1, 0},
    [BODY_GLIDING] = {0.001f, 0.04f, 1, 0},
};

static BodyParameters parameters_of(const SimType *type, float speed, BodyMode mode)
{
    float room = by_mode[mode].padding * float_min(type->radius, 0.4f);
    float area = type->radius * type->radius;
    return (BodyParameters){
        .size = mode == BODY_BUILT ? NO_SIZE : type->radius + room,
        .give = by_mode[mode].give / area,
        .avoidance = by_mode[mode].avoidance,
        .pace = by_mode[mode].effort * speed,
    };
}

void body_parameters_update(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    uint32_t done = index->stats_version == crowd->stats->version ? index->blocks_done : 0;
    if (done == crowd->stats->blocks.count) {
        return;
    }
    uint32_t count = crowd->stats->blocks.count * BODY_MODE_COUNT;
    index->blocks_done = crowd->stats->blocks.count;
    index->stats_version = crowd->stats->version;
    index->parameters = memory_resize(index->parameters, count, sizeof *index->parameters);
    for (uint32_t i = done * BODY_MODE_COUNT; i < count; i++) {
        const UnitStats *stats = &crowd->stats->blocks.items[i / BODY_MODE_COUNT];
        index->parameters[i] =
            parameters_of(&crowd->defs->types[stats->type], stats->speed, i % BODY_MODE_COUNT);
    }
}
