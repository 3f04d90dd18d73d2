/*
 * Pushing apart looks only at where a step ends, so a body that is quick for its size could end
 * past the middle of one that stands firm, and be pushed on through. Such a step is traced instead:
 * it stops at the first firm body, and what is left of it slides along that.
 */
#include "simd_kernels.h"

/* It stops a little inside touching, so that it is still pushed, and counts as in contact. */
#define CORE 0.8f

typedef struct Trace {
    Lanes x, y, size, step_x, step_y;
    Lanes from_x, from_y, reach; /* where it began, and how far from there it notices an edge */
    LaneBits team, layer;
    float too_near; /* a squared share of the core within which any step counts as a hit */
} Trace;

typedef struct Impact {
    Lanes share;              /* of the step that comes before it */
    Lanes toward_x, toward_y; /* from there to the body that it hits */
    Lanes core;               /* the nearest that it may come to that */
} Impact;

static inline SimTeamMask gives_way_to(const CrowdIndex *index, const Collider *collider)
{
    SimTeamMask teams = collider->flags & COLLIDER_IGNORES_TEAMS
                            ? UINT32_MAX
                            : index->friends[collider->flags & COLLIDER_TEAM];
    return collider->give < LEAST_YIELDING_GIVE ? 0 : teams;
}

/* One out of reach must not count, since it is listed only if it is near another lane. */
static inline LaneBits is_in_reach(const Trace *self, const Columns *columns, uint32_t other)
{
    Lanes dx = columns->x[other] - self->from_x, dy = columns->y[other] - self->from_y;
    Lanes reach = self->reach + columns->size[other];
    return dx * dx + dy * dy < reach * reach;
}

static inline void find_impact(Impact *impact, const Trace *self, const CrowdIndex *index,
                               uint32_t other)
{
    const Columns *columns = &index->columns;
    Lanes dx = columns->x[other] - self->x, dy = columns->y[other] - self->y;
    Lanes core = (self->size + columns->size[other]) * CORE;
    Lanes length_squared = self->step_x * self->step_x + self->step_y * self->step_y;
    Lanes along = dx * self->step_x + dy * self->step_y;
    Lanes squared = dx * dx + dy * dy;
    Lanes discriminant = along * along - length_squared * (squared - core * core);
    Lanes share = lanes_positive(along - lanes_sqrt(lanes_positive(discriminant))) /
                  lanes_max(length_squared, lanes_all(1e-12f));

    LaneBits firm = (self->team & (int32_t)gives_way_to(index, &columns->colliders[other])) == 0;
    LaneBits too_near = (squared > 0) & (squared < core * core * self->too_near);
    LaneBits hits =
        is_in_reach(self, columns, other) & (too_near | ((along > 0) & (discriminant > 0)));
    LaneBits first = layers_filter(firm & (core > 0) & hits & (share < impact->share), self->layer,
                                   columns, other);
    impact->share = lanes_choose(first, share, impact->share);
    impact->core = lanes_choose(first, core, impact->core);
    impact->toward_x = lanes_choose(first, dx - self->step_x * share, impact->toward_x);
    impact->toward_y = lanes_choose(first, dy - self->step_y * share, impact->toward_y);
}

/* Moves as far as the first impact, and leaves as the step what of the rest runs along it. */
static inline void advance(Trace *self, const CrowdIndex *index, Neighbours neighbours)
{
    Impact impact = {.share = lanes_all(1)};
    for (const uint32_t *other = neighbours.first; other < neighbours.end; other++) {
        find_impact(&impact, self, index, *other);
    }
    self->x += self->step_x * impact.share;
    self->y += self->step_y * impact.share;
    Lanes squared = impact.toward_x * impact.toward_x + impact.toward_y * impact.toward_y;
    Lanes across = (self->step_y * impact.toward_x - self->step_x * impact.toward_y) *
                   (1 - impact.share) / lanes_max(squared, lanes_all(1e-12f));
    /* A wall can turn a slide inward, so one that is already too near backs out instead. */
    Lanes depth =
        lanes_positive(impact.core / lanes_max(lanes_sqrt(squared), lanes_all(1e-6f)) - 1);
    across = lanes_if(depth < 0.02f, across);
    /* The little extra keeps rounding from having the slide hit the same body at once. */
    Lanes away = depth + lanes_abs(across) * 0.02f;
    self->step_x = -impact.toward_y * across - impact.toward_x * away;
    self->step_y = impact.toward_x * across - impact.toward_y * away;
}

/* Most neighbours walk or are friends, and so stop none of those teams. */
static inline Neighbours keep_firm(const CrowdIndex *index, Neighbours all, LaneBits own_teams)
{
    SimTeamMask teams = 0;
    EACH_LANE (lane) {
        teams |= (SimTeamMask)own_teams[lane];
    }
    Neighbours firm = {all.first, all.first};
    for (const uint32_t *other = all.first; other < all.end; other++) {
        *firm.end = *other;
        firm.end += (teams & ~gives_way_to(index, &index->columns.colliders[*other])) != 0;
    }
    return firm;
}

void FOR_THIS_BUILD(crowd_block_lanes)(const CrowdIndex *index, uint32_t at, LaneBits quick,
                                       Neighbours neighbours)
{
    neighbours = keep_firm(index, neighbours, quick & lanes_load_bits(index->columns.team + at));
    if (neighbours.first == neighbours.end) {
        return;
    }
    const Columns *columns = &index->columns;
    Trace start = {
        .x = lanes_load(columns->x + at),
        .y = lanes_load(columns->y + at),
        .size = lanes_load(columns->size + at),
        .step_x = lanes_load(columns->step_x + at),
        .step_y = lanes_load(columns->step_y + at),
        .team = lanes_load_bits(columns->team + at),
        .layer = layers_load(columns, at),
        .too_near = 0.95f,
    };
    start.from_x = start.x;
    start.from_y = start.y;
    start.reach = start.size + LOOK_AHEAD + index->rows[(int)columns->y[at]].longest_step;
    Trace end = start;
    advance(&end, index, neighbours);
    LaneBits blocked =
        quick & ((end.x != start.x + start.step_x) | (end.y != start.y + start.step_y));
    if (lanes_mask(blocked)) {
        end.too_near = 0;
        advance(&end, index, neighbours);
        lanes_store(columns->step_x + at, lanes_choose(blocked, end.x - start.x, start.step_x));
        lanes_store(columns->step_y + at, lanes_choose(blocked, end.y - start.y, start.step_y));
    }
}
