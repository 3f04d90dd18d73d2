/* The first pass of a move: what each body wants, and how readily it gives way. */
#include "simd_course.h"

/* How much more a walker at a standstill holds up those behind than one at full speed. */
#define DRAG_OF_STANDING 1.6f

enum {
    PREFETCH_DISTANCE = 32
};

/* Bodies and their parameters, turned from rows into lanes. */
typedef struct Bodies {
    Lanes x, y, velocity_x, velocity_y;
    Lanes aim_x, aim_y, radius;
    LaneBits mode;
    Lanes size, give, avoidance, pace;
} Bodies;

/* A row's padding has slot zero, which is nobody's and never changes. */
__attribute__((always_inline)) static inline Bodies gather(Crowd *crowd, const Columns *columns,
                                                           uint32_t at, const uint32_t *block_of)
{
    const BodyParameters *parameters = crowd->index->parameters;

    const void *front[LANE_COUNT], *back[LANE_COUNT], *parameter_rows[LANE_COUNT];
    EACH_LANE (lane) {
        Body *body = &crowd->bodies[columns->slot[at + lane]];
        uint32_t block = block_of ? block_of[columns->slot[at + lane]] : body->type;
        front[lane] = &body->position;
        back[lane] = &body->aim;
        parameter_rows[lane] = &parameters[block * BODY_MODE_COUNT + body->mode];
    }

    Quad motion = lanes_transpose(front), intent = lanes_transpose(back);
    Quad traits = lanes_transpose(parameter_rows);
    LaneBits mode = mode_of(intent), posture = (LaneBits)intent.d >> 24;
    for (unsigned lanes = lanes_mask(posture != mode); lanes; lanes &= lanes - 1) {
        Body *body = &crowd->bodies[columns->slot[at + (uint32_t)__builtin_ctz(lanes)]];
        body->posture = body->mode;
    }
    return (Bodies){motion.a, motion.b, motion.c, motion.d, intent.a, intent.b,
                    intent.c, mode,     traits.a, traits.b, traits.c, traits.d};
}

/*
 * A fixed offset of a thousandth of a cell or two. Bodies are pushed apart as if they stood there,
 * which gives a direction to those on the very same spot or meeting exactly head on.
 */
static inline Lanes jitter(LaneBits slots, uint32_t salt, uint32_t stride)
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
    lanes_store(columns->way_left + at,
                lanes_choose(bodies->mode == BODY_SQUEEZING, -way_left, way_left));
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

/* Fills in the steps, and returns a bound on the lengths of those that are not `walked`. */
static inline Lanes load_step(const Columns *columns, uint32_t at, const Bodies *bodies,
                              Step walked, uint32_t salt)
{
    Lanes speed_squared =
        bodies->velocity_x * bodies->velocity_x + bodies->velocity_y * bodies->velocity_y;
    LaneBits creeping =
        (bodies->mode < BODY_FIRM) & (bodies->pace == 0) & (speed_squared < CREEP * CREEP);
    Lanes x = own_step(bodies, creeping, bodies->x, bodies->velocity_x, bodies->aim_x);
    Lanes y = own_step(bodies, creeping, bodies->y, bodies->velocity_y, bodies->aim_y);
    Lanes bound = lanes_abs(x) + lanes_abs(y);
    x += walked.x;
    y += walked.y;
    LaneBits slots = lanes_load_bits(columns->slot + at);
    lanes_store(columns->step_x + at, x);
    lanes_store(columns->step_y + at, y);
    lanes_store(columns->next_x + at, bodies->x + x + jitter(slots, salt, 0xc13fa9a9u));
    lanes_store(columns->next_y + at, bodies->y + y + jitter(slots, salt, 0x91e10da5u));
    return bound;
}

/* The dead and the padding have no team. */
static inline void load_parameters(const Columns *columns, uint32_t at, const Bodies *bodies)
{
    LaneBits solid = lanes_load_bits(columns->team + at) != 0;
    Lanes size = lanes_choose(solid, bodies->size, lanes_all(NO_SIZE));
    LaneBits gives_to = lanes_load_bits(columns->friends + at) | (bodies->mode >= BODY_FIRM);
    lanes_store(columns->size + at, size);
    lanes_store(columns->give + at, bodies->give);
    lanes_store(columns->avoidance + at, lanes_if(solid, bodies->avoidance));
    lanes_store(columns->standing_radius + at,
                lanes_if(solid & (bodies->mode < BODY_WALKING), bodies->radius));
    memcpy(columns->gives_to + at, &gives_to, sizeof gives_to);
}

static inline LaneBits is_active(const Bodies *bodies)
{
    return (bodies->mode >= BODY_WALKING) | (bodies->mode == BODY_RETURNING) |
           (bodies->velocity_x != 0) | (bodies->velocity_y != 0);
}

static inline void apply_terrain(const Crowd *crowd, const SimSlot *slots, Bodies *bodies)
{
    Lanes speed = {0};
    EACH_LANE (lane) {
        speed[lane] = body_terrain_speed(crowd, &crowd->bodies[slots[lane]]);
    }
    LaneBits steered = bodies->mode == BODY_STEERED;
    bodies->pace *= speed;
    bodies->aim_x = lanes_choose(steered, bodies->aim_x * speed, bodies->aim_x);
    bodies->aim_y = lanes_choose(steered, bodies->aim_y * speed, bodies->aim_y);
}

/* What the vectors of a row add up to. */
typedef struct Totals {
    Lanes longest_step;
    LaneBits has_fast_walker;
    uint64_t moving;
} Totals;

static inline void load_lanes(Crowd *crowd, const Columns *columns, uint32_t at, uint32_t salt,
                              Totals *totals)
{
    const uint32_t *block_of = crowd->stats->block_of;
    /* Two copies, so that the usual one has no test in its loop. */
    Bodies bodies =
        block_of ? gather(crowd, columns, at, block_of) : gather(crowd, columns, at, NULL);
    if (crowd->terrain->has_speeds) {
        apply_terrain(crowd, columns->slot + at, &bodies);
    }
    Course course = course_recall(crowd->steering, columns->slot + at);
    /* It may have been pushed along faster than it walks. */
    Lanes speed =
        lanes_sqrt(bodies.velocity_x * bodies.velocity_x + bodies.velocity_y * bodies.velocity_y);
    Lanes pace = load_heading(columns, at, &bodies);
    load_parameters(columns, at, &bodies);
    Step walked = course_step(columns, at, course);
    Lanes kept = lanes_if(pace > 0, course_inertia(columns, at, course)),
          scale = pace / lanes_max(speed, pace + 1e-9f);
    walked.x += (bodies.velocity_x * scale - walked.x) * kept;
    walked.y += (bodies.velocity_y * scale - walked.y) * kept;
    Lanes step = pace + load_step(columns, at, &bodies, walked, salt);
    totals->longest_step = lanes_max(totals->longest_step, step);
    totals->has_fast_walker |= cannot_wait(columns, at);
    totals->moving |= stretch_lanes(crowd->index, at, is_active(&bodies));
}

static inline void prefetch_lanes(const Crowd *crowd, const SimSlot *slots)
{
    prefetch_bodies(crowd, slots);
    EACH_LANE (lane) {
        memory_prefetch(&crowd->steering[slots[lane]]);
    }
}

static inline float largest_size(const Columns *columns, const Row *row)
{
    Lanes largest = {0};
    for (uint32_t at = row->start; at < row->start + row->count; at += LANE_COUNT) {
        largest = lanes_max(largest, lanes_load(columns->size + at));
    }
    return lanes_largest(largest);
}

void FOR_THIS_BUILD(crowd_load_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    (void)worker;
    CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    Row *row = &index->rows[y];
    /* Without the seed, exact ties between mirror-image armies would always fall the same way. */
    uint32_t salt = (uint32_t)hash_mix(crowd->defs->seed, 0);
    uint64_t dirty = atomic_exchange_explicit(&row->dirty, 0, memory_order_relaxed);
    uint64_t stale = dirty | row->unloaded;
    Totals totals = {0};
    for (Cursor cursor = cursor_start(index, y, stale, 0); cursor_next(&cursor);) {
        if (cursor.at + PREFETCH_DISTANCE < cursor.row_end) {
            prefetch_lanes(crowd, columns.slot + cursor.at + PREFETCH_DISTANCE);
        }
        load_lanes(crowd, &columns, cursor.at, salt, &totals);
    }
    row->active = dirty | totals.moving;
    /* Even one that now stops has changed: its own step may have been all that balanced a push. */
    row_mark_dirty(row, totals.moving);
    row->has_fast_walker = lanes_mask(totals.has_fast_walker);
    row->largest_size = largest_size(&columns, row);
    row->longest_step = lanes_largest(totals.longest_step);
    row->unloaded = 0;
    if (row->has_heap) {
        heap_sample_row(index, y);
    }
}
