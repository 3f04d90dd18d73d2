/* How a body behaves among others in each of its modes. */
#include "crowd/move.h"

static const struct {
    float give;
    float elbow_room; /* as a share of the radius, up to the usual one */
    float heed;
    float effort; /* as a share of its speed */
} by_mode[BODY_MODE_COUNT] = {
    [BODY_IDLE] = {3, 0.03f, 0.4f, 0},
    [BODY_PARKED] = {3, 0.03f, 0.4f, 0},
    [BODY_RETURNING] = {4, 0.04f, 0.4f, 0.9f},
    [BODY_WAITING] = {0.3f, 0.015f, 1, 0},
    [BODY_FIRM] = {FIRM_GIVE, -0.025f, 1, 0},
    [BODY_ANCHORED] = {FIRM_GIVE * FIRM_GIVE, -0.025f, 1, 0},
    [BODY_BUILT] = {FIRM_GIVE, 0, 0, 0},
    [BODY_WALKING] = {1, 0.2f, 1, 1},
    [BODY_SQUEEZING] = {0.01f, -0.5f, 1, 1},
    [BODY_STEERED] = {1, 0.04f, 1, 0},
    [BODY_GLIDING] = {0.001f, 0.04f, 1, 0},
};

static Manner manner_of(const SimType *type, BodyMode mode)
{
    float room = by_mode[mode].elbow_room * float_min(type->radius, 0.4f);
    /* However small it is, one that squeezes must be able to shift the largest. */
    float area = mode == BODY_SQUEEZING ? 1 : type->radius * type->radius;
    return (Manner){
        .size = mode == BODY_BUILT ? NO_SIZE : type->radius + room,
        .give = by_mode[mode].give / area,
        .heed = by_mode[mode].heed,
        .pace = by_mode[mode].effort * type->speed,
    };
}

Manner *manners_create(const SimDefs *defs)
{
    Manner *manners = memory_alloc((size_t)defs->type_count * BODY_MODE_COUNT, sizeof *manners);
    for (uint32_t i = 0; i < defs->type_count * BODY_MODE_COUNT; i++) {
        manners[i] = manner_of(&defs->types[i / BODY_MODE_COUNT], i % BODY_MODE_COUNT);
    }
    return manners;
}
