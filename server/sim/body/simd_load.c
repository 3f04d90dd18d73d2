/*
 * The first pass of a move: what each body wants, and how readily it gives way. Each stage waits
 * long for a fetch or a division, so it is done for several vectors before the next begins.
 */
#include "simd_course.h"

/* How much more a walker at a standstill holds up those behind than one at full speed. */
#define DRAG_OF_STANDING 1.6f

enum {
    VECTORS_AT_ONCE = 12,
    PREFETCH_DISTANCE = 96
};

/* A vector of bodies and their parameters, turned from rows into lanes. */
typedef struct Bodies {
    Lanes x, y, velocity_x, velocity_y;
    Lanes aim_x, aim_y, radius;
    LaneBits mode;
    Lanes size, give, avoidance, pace;
    Course course;
    Walk walk;
    Step walked;
    uint32_t parameters[LANE_COUNT]; /* as offsets in CrowdIndex.parameters */
    uint32_t at;
} Bodies;

/* What the vectors of a row add up to. */
typedef struct Totals {
    Lanes longest_step;
    LaneBits has_fast_walker;
    uint64_t moving;
} Totals;

/* A row's padding has slot zero, which is nobody's and never changes. */
static inline void gather_bodies(Bodies *bodies, Crowd *crowd, const SimSlot *slots)
{
    Quad motion, intent;
    bodies_gather(crowd->bodies, slots, &motion, &intent);
    bodies->x = motion.a;
    bodies->y = motion.b;
    bodies->velocity_x = motion.c;
    bodies->velocity_y = motion.d;
    bodies->aim_x = intent.a;
    bodies->aim_y = intent.b;
    bodies->radius = intent.c;
    LaneBits mode = bodies->mode = mode_of(intent);
    bodies->course = course_recall(crowd->steering, slots);

    const uint32_t *block_of = crowd->stats->block_of;
    LaneBits block = block_of ? lanes_look_up_words(block_of, slots) : type_of(intent);
    lanes_store_bits(bodies->parameters,
                     (block * BODY_MODE_COUNT + mode) * (int32_t)sizeof(BodyParameters));
    for (unsigned lanes = lanes_mask(posture_of(intent) != mode); lanes; lanes &= lanes - 1) {
        Body *body = &crowd->bodies[slots[__builtin_ctz(lanes)]];
        body->posture = body->mode;
    }
}

/* The dead and the padding have no team. */
static inline void load_parameters(Bodies *bodies, const Columns *columns,
                                   const BodyParameters *parameters)
{
    const void *rows[LANE_COUNT];
    EACH_LANE (lane) {
        rows[lane] = (const char *)parameters + bodies->parameters[lane];
    }
    Quad traits = lanes_transpose(rows);
    uint32_t at = bodies->at;
    LaneBits solid = lanes_load_bits(columns->team + at) != 0;
    bodies->size = lanes_choose(solid, traits.a, lanes_all(NO_SIZE));
    bodies->give = traits.b;
    bodies->avoidance = lanes_if(solid, traits.c);
    bodies->pace = traits.d;
    lanes_store(columns->size + at, bodies->size);
    lanes_store(columns->standing_radius + at,
                lanes_if(solid & (bodies->mode < BODY_WALKING), bodies->radius));
}

static inline void apply_terrain(Bodies *bodies, const Crowd *crowd, const SimSlot *slots)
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

/* Fills in what steering needs. */
static inline void load_walk(Bodies *bodies, const Columns *columns)
{
    Lanes way_x = bodies->aim_x - bodies->x, way_y = bodies->aim_y - bodies->y;
    Lanes way_left = lanes_sqrt(way_x * way_x + way_y * way_y);
    Lanes pace = lanes_min(bodies->pace, way_left);
    Lanes per_cell = lanes_if(pace > 0, 1 / lanes_max(way_left, lanes_all(1e-6f)));
    way_left = lanes_choose(bodies->mode == BODY_SQUEEZING, -way_left, way_left);
    bodies->walk = (Walk){way_x * per_cell, way_y * per_cell, pace, way_left};
    lanes_store(columns->pace + bodies->at, pace);
    lanes_store(columns->way_left + bodies->at, way_left);
}

/* The step of a walker that keeps its course, and how much it holds up others. */
static inline void load_stride(Bodies *bodies, const Columns *columns)
{
    const Walk *walk = &bodies->walk;
    Lanes x = bodies->velocity_x, y = bodies->velocity_y;
    /* It may have been pushed along faster than it walks. */
    Lanes scale = walk->pace / lanes_max(lanes_sqrt(x * x + y * y), walk->pace + 1e-9f);
    Step step = course_step(walk, bodies->course);
    Lanes headway =
        (x * walk->heading_x + y * walk->heading_y) / lanes_max(walk->pace, lanes_all(1e-6f));
    Lanes kept = lanes_if(walk->pace > 0, course_inertia(walk, bodies->course));
    bodies->walked =
        (Step){step.x + (x * scale - step.x) * kept, step.y + (y * scale - step.y) * kept};
    lanes_store(columns->drag + bodies->at,
                1 + (0.5f - lanes_clamp(headway, 0, 1)) * DRAG_OF_STANDING);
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

static inline Lanes own_step(const Bodies *bodies, LaneBits creeping, Lanes position,
                             Lanes velocity, Lanes aim)
{
    Lanes step = lanes_if(creeping, velocity * CREEP_KEPT);
    step = lanes_choose(bodies->mode == BODY_STEERED, aim, step);
    return lanes_choose(bodies->mode == BODY_GLIDING, aim - position, step);
}

/* Fills in the steps, and returns a bound on their lengths. */
static inline Lanes load_step(const Bodies *bodies, const Columns *columns, uint32_t salt)
{
    Lanes speed_squared =
        bodies->velocity_x * bodies->velocity_x + bodies->velocity_y * bodies->velocity_y;
    LaneBits creeping =
        (bodies->mode < BODY_FIRM) & (bodies->pace == 0) & (speed_squared < CREEP * CREEP);
    Lanes x = own_step(bodies, creeping, bodies->x, bodies->velocity_x, bodies->aim_x);
    Lanes y = own_step(bodies, creeping, bodies->y, bodies->velocity_y, bodies->aim_y);
    Lanes bound = bodies->walk.pace + (lanes_abs(x) + lanes_abs(y));
    x += bodies->walked.x;
    y += bodies->walked.y;
    uint32_t at = bodies->at;
    LaneBits slots = lanes_load_bits(columns->slot + at);
    lanes_store(columns->step_x + at, x);
    lanes_store(columns->step_y + at, y);
    next_store(columns, at,
               (Quad){bodies->x + x + jitter(slots, salt, 0xc13fa9a9u),
                      bodies->y + y + jitter(slots, salt, 0x91e10da5u), bodies->size,
                      bodies->give});
    return bound;
}

/* The number of the one bit that is set, from its exponent as a float. */
static inline LaneBits team_number(LaneBits teams)
{
    return (((LaneBits) __builtin_convertvector(teams, Lanes) >> 23) + 1) & COLLIDER_TEAM;
}

static inline void load_flags(const Bodies *bodies, const Columns *columns)
{
    uint32_t at = bodies->at;
    const Walk *walk = &bodies->walk;
    LaneBits layer = columns->layer ? layers_load(columns, at) : (LaneBits){0} + LAYER_OF_SURFACE;
    LaneBits flags =
        team_number(lanes_load_bits(columns->team + at)) | ((walk->pace > 0) & COLLIDER_WALKS) |
        ((walk->way_left < 0) & COLLIDER_SQUEEZES) |
        ((bodies->mode >= BODY_FIRM) & COLLIDER_IGNORES_TEAMS) | layer << COLLIDER_LAYER_SHIFT;
    quad_store(&columns->colliders[at].heading_x, sizeof(Collider),
               (Quad){walk->heading_x, walk->heading_y, bodies->avoidance, (Lanes)flags});
}

static inline LaneBits is_active(const Bodies *bodies)
{
    return (bodies->mode >= BODY_WALKING) | (bodies->mode == BODY_RETURNING) |
           (bodies->velocity_x != 0) | (bodies->velocity_y != 0);
}

static void load_vectors(Crowd *crowd, Bodies *restrict first, const Bodies *end,
                         Totals *restrict totals)
{
    const CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    /* Without the seed, exact ties between mirror-image armies would always fall the same way. */
    uint32_t salt = (uint32_t)hash_mix(crowd->defs->seed, 0);
    for (Bodies *bodies = first; bodies < end; bodies++) {
        load_parameters(bodies, &columns, index->parameters);
        if (crowd->terrain->has_speeds) {
            apply_terrain(bodies, crowd, columns.slot + bodies->at);
        }
        load_walk(bodies, &columns);
    }
    for (Bodies *bodies = first; bodies < end; bodies++) {
        load_stride(bodies, &columns);
    }
    for (Bodies *bodies = first; bodies < end; bodies++) {
        totals->longest_step = lanes_max(totals->longest_step, load_step(bodies, &columns, salt));
    }
    for (Bodies *bodies = first; bodies < end; bodies++) {
        load_flags(bodies, &columns);
        totals->has_fast_walker |= cannot_wait(&columns, bodies->at);
        totals->moving |= stretch_lanes(index, bodies->at, lanes_mask(is_active(bodies)));
    }
}

static inline void summarize_row(const Columns *columns, Row *row)
{
    Lanes largest = {0}, standing = {0};
    for (uint32_t at = row->start; at < row->start + row->count; at += LANE_COUNT) {
        largest = lanes_max(largest, lanes_load(columns->size + at));
        standing = lanes_max(standing, lanes_load(columns->standing_radius + at));
    }
    row->largest_size = lanes_largest(largest);
    row->has_standing = lanes_mask(standing > 0);
}

/* Bodies are in slot order, which the processor cannot foresee. */
static inline void prefetch_lanes(const Crowd *crowd, const SimSlot *slots)
{
    EACH_LANE (lane) {
        memory_prefetch(&crowd->bodies[slots[lane]]);
        memory_prefetch(&crowd->steering[slots[lane]]);
    }
}

static inline Totals load_stretches(Crowd *crowd, int y, uint64_t stretches)
{
    Totals totals = {0};
    Bodies vectors[VECTORS_AT_ONCE], *end = vectors;
    for (Cursor cursor = cursor_start(crowd->index, y, stretches, 0); cursor_next(&cursor);) {
        if (end == vectors + VECTORS_AT_ONCE) {
            load_vectors(crowd, vectors, end, &totals);
            end = vectors;
        }
        if (cursor.at + PREFETCH_DISTANCE < cursor.row_end) {
            prefetch_lanes(crowd, crowd->index->columns.slot + cursor.at + PREFETCH_DISTANCE);
        }
        for (int i = 0; i < LANE_COUNT; i += 2) {
            memory_prefetch(&crowd->index->columns.colliders[cursor.at + i]);
        }
        end->at = cursor.at;
        gather_bodies(end++, crowd, crowd->index->columns.slot + cursor.at);
    }
    load_vectors(crowd, vectors, end, &totals);
    return totals;
}

void FOR_THIS_BUILD(crowd_load_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    (void)worker;
    CrowdIndex *index = crowd->index;
    Row *row = &index->rows[y];
    uint64_t dirty = atomic_exchange_explicit(&row->dirty, 0, memory_order_relaxed);
    Totals totals = load_stretches(crowd, y, dirty | row->unloaded);
    row->active = dirty | totals.moving;
    /* Even one that now stops has changed: its own step may have been all that balanced a push. */
    row_mark_dirty(row, totals.moving);
    row->has_fast_walker = lanes_mask(totals.has_fast_walker);
    summarize_row(&index->columns, row);
    row->longest_step = lanes_largest(totals.longest_step);
    row->unloaded = 0;
    if (row->has_heap) {
        heap_sample_row(index, y);
    }
}
