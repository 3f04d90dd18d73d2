/* The index's memory, and spreading a pass over workers. */
#include "crowd/move.h"
#include "module.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN_COUNT = sizeof(Columns) / sizeof(void *),
    /* Vector loads run up to this many entries past the last row, and ignore them. */
    COLUMN_SLACK = 16
};

typedef struct RowTask {
    SimWorld *world;
    RowPass *pass;
} RowTask;

static void run_task(void *argument, uint32_t task, uint32_t worker)
{
    const RowTask *job = argument;
    CrowdIndex *index = job->world->crowd.index;
    uint32_t first = task ? index->task_ends.items[task - 1] : 0;
    for (uint32_t i = first; i < index->task_ends.items[task]; i++) {
        job->pass(job->world, (int)index->busy_rows.items[i], &index->workers.items[worker]);
    }
}

void crowd_hire_workers(SimWorld *world)
{
    CrowdIndex *index = world->crowd.index;
    while (index->workers.count < executor_workers(world->executor)) {
        ARRAY_PUSH(&index->workers, (CrowdWorker){0});
    }
}

void crowd_run_rows(SimWorld *world, RowPass *pass)
{
    CrowdIndex *index = world->crowd.index;
    crowd_hire_workers(world);
    index->task_ends.count = 0;
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < index->busy_rows.count; i++) {
        bodies += index->rows[index->busy_rows.items[i]].count;
        if (bodies >= BODIES_A_TASK || i + 1 == index->busy_rows.count) {
            ARRAY_PUSH(&index->task_ends, i + 1);
            bodies = 0;
        }
    }
    executor_run(world->executor, run_task, &(RowTask){world, pass}, index->task_ends.count);
}

/* Columns is nothing but pointers to four-byte entries, so they are handled as an array. */
static void resize_columns(Columns *columns, size_t capacity)
{
    void *arrays[COLUMN_COUNT];
    memcpy(arrays, columns, sizeof arrays);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (capacity > 0) {
            arrays[i] = memory_resize(arrays[i], capacity, sizeof(float));
        } else {
            free(arrays[i]);
        }
    }
    memcpy(columns, arrays, sizeof arrays);
}

void columns_reserve(CrowdIndex *index, uint32_t count)
{
    if (count > index->column_capacity) {
        /* Enough for rows' padding and gaps, so that walking about seldom allocates. */
        index->column_capacity = count + count / 4 + MOST_ROW_GAP * (uint32_t)index->row_count;
        resize_columns(&index->columns, index->column_capacity + COLUMN_SLACK);
    }
}

static void release_index(SimWorld *world)
{
    CrowdIndex *index = world->crowd.index;
    if (!index) {
        return;
    }
    for (uint32_t i = 0; i < index->workers.count; i++) {
        free(index->workers.items[i].keys.items);
        free(index->workers.items[i].left_row.items);
    }
    resize_columns(&index->columns, 0);
    void *blocks[] = {index->rows,
                      index->segments,
                      index->row_of.items,
                      index->team_of.items,
                      index->misfiled.items,
                      index->arrivals.items,
                      index->busy_rows.items,
                      index->task_ends.items,
                      index->band_ends.items,
                      index->workers.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    free(index->manners);
    free(index);
    world->crowd.index = NULL;
}

static void rebuild_index(SimWorld *world)
{
    release_index(world);
    const CellMap *map = &world->grid.map;
    CrowdIndex *index = world->crowd.index = memory_alloc(1, sizeof *index);
    index->manners = manners_create(world->defs);
    index->row_count = map->height;
    index->rows = memory_alloc(map->height, sizeof(Row));
    index->segments_per_row = ((map->width - 1) >> SEGMENT_SHIFT) + 2;
    index->segments = memory_alloc((size_t)map->height * index->segments_per_row, sizeof(Segment));
    index->stretch_shift = SEGMENT_SHIFT;
    while (map->width > 64 << index->stretch_shift) {
        index->stretch_shift++;
    }
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life != LIFE_NONE) {
            crowd_add(world, slot);
        }
    }
    crowd_sort(world);
}

static bool is_sound(const SimWorld *world, SimSlot slot)
{
    const Body *body = &world->bodies[slot];
    const float farthest = 2 * MAP_MAX_SIDE;
    bool building = unit_type(world, slot)->economy.footprint > 0;
    return body->mode < BODY_MODE_COUNT && body->posture < BODY_MODE_COUNT &&
           (body->mode == BODY_BUILT) == building && vec2_length(body->aim) <= farthest &&
           vec2_length(body->velocity) <= farthest;
}

static bool check_bodies(const SimWorld *world, Error *err)
{
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life != LIFE_NONE && !is_sound(world, slot)) {
            return FAIL(err, "the body in slot %u moves in no known way", slot);
        }
    }
    return true;
}

/* A body that has grown may no longer fit where it stands. */
static bool refit_bodies(SimWorld *world, const SimWorld *old, Error *err)
{
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        Body *body = &world->bodies[slot];
        if (world->units[slot].life == LIFE_NONE || body->mode == BODY_BUILT) {
            continue;
        }
        const SimType *type = unit_type(world, slot);
        if (type->radius > body->radius &&
            !grid_nearest_fit(&old->grid, body->position, type->radius, &body->position)) {
            return FAIL(err, "a \"%s\" of radius %g fits nowhere on the map", type->name,
                        type->radius);
        }
    }
    return true;
}

static const StateField body_fields[] = {
    STATE_FIELD(Body, position, STATE_POSITION), STATE_FIELD(Body, velocity, STATE_FLOAT),
    STATE_FIELD(Body, aim, STATE_FLOAT),         STATE_FIELD(Body, radius, STATE_FLOAT),
    STATE_FIELD(Body, type, STATE_TYPE),         STATE_FIELD(Body, mode, STATE_NUMBER),
    STATE_FIELD(Body, posture, STATE_NUMBER),
};

static const StateField steering_fields[] = {
    STATE_FIELD(Steering, slowing, STATE_NUMBER),
    STATE_FIELD(Steering, left, STATE_NUMBER),
};

static const StateTable tables[] = {
    {STATE_TABLE("bodies", STATE_PER_UNIT, bodies, Body, body_fields)},
    {STATE_TABLE("steering", STATE_PER_UNIT, crowd.steering, Steering, steering_fields),
     .is_cache = true},
};

const SimModule crowd_module = {
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .carry_over = refit_bodies,
    .check = check_bodies,
    .rebuild = rebuild_index,
    .release = release_index,
};
