/* The first pass of a move: what each body wants, and how readily it gives way. */
#include "crowd/lanes/windows.h"

/* How much more a walker at a standstill holds up those behind than one at full speed. */
#define DRAG_OF_STANDING 1.55f

/* Bodies and their manners, turned from rows into lanes. */
typedef struct Bodies {
    Lanes x, y, velocity_x, velocity_y;
    Lanes aim_x, aim_y, radius;
    LaneBits mode;
    Lanes size, give, heed, pace;
} Bodies;

/* A row's padding has slot zero, which is nobody's and never changes. */
static inline Bodies gather(SimWorld *world, const Columns *columns, uint32_t at)
{
    const Manner *manners = world->crowd.index->manners;
    const void *front[LANE_COUNT], *back[LANE_COUNT], *manner[LANE_COUNT];
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        Body *body = &world->bodies[columns->slot[at + lane]];
        front[lane] = &body->position;
        back[lane] = &body->aim;
        manner[lane] = &manners[body->type * BODY_MODE_COUNT + body->mode];
    }
    Quad motion = lanes_transpose(front), intent = lanes_transpose(back);
    Quad traits = lanes_transpose(manner);
    LaneBits mode = mode_of(intent), posture = (LaneBits)intent.d >> 24;
    for (unsigned lanes = lanes_mask(posture != mode); lanes; lanes &= lanes - 1) {
        Body *body = &world->bodies[columns->slot[at + (uint32_t)__builtin_ctz(lanes)]];
        body->posture = body->mode;
    }
    return (Bodies){motion.a, motion.b, motion.c, motion.d, intent.a, intent.b,
                    intent.c, mode,     traits.a, traits.b, traits.c, traits.d};
}

/*
 * A fixed offset of a thousandth of a cell or two. Bodies are pushed apart as if they stood there,
 * which gives a direction to those on the very same spot or meeting exactly head on.
 */
static inline Lanes quirk(LaneBits slots, uint32_t salt, uint32_t stride)
{
    LaneBits spread = (LaneBits)(((LaneWords)slots + salt) * stride);
    return __builtin_convertvector(spread, Lanes) * (0.002f / 2147483648.0f);
}

/* Fills in what steering needs. Returns the longest step that each walker might take. */
static inline Lanes load_heading(const Columns *columns, uint32_t at, const Bodies *bodies)
{
    Lanes way_x = bodies->aim_x - bodies->x, way_y = bodies->aim_y - bodies->y;
    Lanes way_left = lanes_sqrt(way_x * way_x + way_y * way_y);
    Lanes pace = lanes_min(bodies->pace, way_left);
    Lanes per_cell = lanes_if(pace > 0, 1 / lanes_max(way_left, lanes_all(1e-6f)));
    Lanes heading_x = way_x * per_cell, heading_y = way_y * per_cell;
    Lanes headway = (bodies->velocity_x * heading_x + bodies->velocity_y * heading_y) /
                    lanes_max(pace, lanes_all(1e-6f));
    lanes_store(columns->pace + at, pace);
    /* With no way left it notices nobody, so one that squeezes goes straight. */
    lanes_store(columns->way_left + at, lanes_if(bodies->mode != BODY_SQUEEZING, way_left));
    lanes_store(columns->heading_x + at, heading_x);
    lanes_store(columns->heading_y + at, heading_y);
    lanes_store(columns->drag + at, 1 + (0.5f - lanes_clamp(headway, 0, 1)) * DRAG_OF_STANDING);
    return pace;
}

static inline Lanes own_step(const Bodies *bodies, LaneBits creeping, Lanes position,
                             Lanes velocity, Lanes aim)
{
    Lanes step = lanes_if(creeping, velocity * CREEP_KEPT);
    step = lanes_choose(bodies->mode == BODY_STEERED, aim, step);
    return lanes_choose(bodies->mode == BODY_GLIDING, aim - position, step);
}

/* Fills in the steps of those that do not walk, and returns a bound on their lengths. */
static inline Lanes load_step(const Columns *columns, uint32_t at, const Bodies *bodies,
                              uint32_t salt)
{
    Lanes speed_squared =
        bodies->velocity_x * bodies->velocity_x + bodies->velocity_y * bodies->velocity_y;
    LaneBits creeping =
        (bodies->mode < BODY_FIRM) & (bodies->pace == 0) & (speed_squared < CREEP * CREEP);
    Lanes x = own_step(bodies, creeping, bodies->x, bodies->velocity_x, bodies->aim_x);
    Lanes y = own_step(bodies, creeping, bodies->y, bodies->velocity_y, bodies->aim_y);
    LaneBits slots = lanes_load_bits(columns->slot + at);
    lanes_store(columns->step_x + at, x);
    lanes_store(columns->step_y + at, y);
    lanes_store(columns->next_x + at, bodies->x + x + quirk(slots, salt, 0xc13fa9a9u));
    lanes_store(columns->next_y + at, bodies->y + y + quirk(slots, salt, 0x91e10da5u));
    return lanes_abs(x) + lanes_abs(y);
}

/* The dead and the padding have no team. */
static inline void load_manner(const Columns *columns, uint32_t at, const Bodies *bodies)
{
    LaneBits solid = lanes_load_bits(columns->team + at) != 0;
    Lanes size = lanes_choose(solid, bodies->size, lanes_all(NO_SIZE));
    LaneBits gives_to = lanes_load_bits(columns->friends + at) | (bodies->mode >= BODY_FIRM);
    lanes_store(columns->size + at, size);
    lanes_store(columns->give + at, bodies->give);
    lanes_store(columns->heed + at, lanes_if(solid, bodies->heed));
    lanes_store(columns->footing + at,
                lanes_if(solid & (bodies->mode < BODY_WALKING), bodies->radius));
    memcpy(columns->gives_to + at, &gives_to, sizeof gives_to);
}

static inline LaneBits is_stirring(const Bodies *bodies)
{
    return (bodies->mode >= BODY_WALKING) | (bodies->mode == BODY_RETURNING) |
           (bodies->velocity_x != 0) | (bodies->velocity_y != 0);
}

void FOR_THIS_BUILD(crowd_load_row)(SimWorld *world, int y, CrowdWorker *worker)
{
    (void)worker;
    CrowdIndex *index = world->crowd.index;
    const Columns columns = index->columns;
    Row *row = &index->rows[y];
    /* Without the seed, exact ties between mirror-image armies would always fall the same way. */
    uint32_t salt = (uint32_t)hash_mix(world->defs->seed, 0);
    uint64_t stirred = atomic_exchange_explicit(&row->poked, 0, memory_order_relaxed);
    uint64_t stale = stirred | row->stirred | row->unloaded;
    Lanes largest_size = {0}, longest_step = {0};
    for (uint32_t at = row->start, end = at + row->count; at < end; at += LANE_COUNT) {
        /* The last vector's padding may have been anybody further on. */
        float right = at + LANE_COUNT < end ? columns.x[at + LANE_COUNT - 1] : MAP_MAX_SIDE;
        if (stale & stir_span(index, columns.x[at], right)) {
            if (at + 2 * LANE_COUNT < end) {
                prefetch_bodies(world, columns.slot + at + 2 * LANE_COUNT);
            }
            Bodies bodies = gather(world, &columns, at);
            Lanes step = load_heading(&columns, at, &bodies);
            longest_step = lanes_max(longest_step, step + load_step(&columns, at, &bodies, salt));
            load_manner(&columns, at, &bodies);
            stirred |= stir_lanes(index, at, is_stirring(&bodies));
        }
        largest_size = lanes_max(largest_size, lanes_load(columns.size + at));
    }
    row->stirred = stirred;
    row->largest_size = lanes_largest(largest_size);
    row->longest_step = lanes_largest(longest_step);
    row->unloaded = 0;
}
