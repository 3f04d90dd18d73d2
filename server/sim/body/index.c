/* The index's memory, and spreading a pass over workers. */
#include "move.h"

typedef struct RowTask {
    Crowd *crowd;
    RowPass *pass;
} RowTask;

static void run_task(void *argument, uint32_t task, uint32_t worker)
{
    const RowTask *job = argument;
    CrowdIndex *index = job->crowd->index;
    uint32_t first = task ? index->task_ends.items[task - 1] : 0;
    for (uint32_t i = first; i < index->task_ends.items[task]; i++) {
        job->pass(job->crowd, (int)index->busy_rows.items[i], &index->workers.items[worker]);
    }
}

void crowd_prepare_workers(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    while (index->workers.count < executor_workers(crowd->core->executor)) {
        ARRAY_PUSH(&index->workers, (CrowdWorker){0});
    }
}

void crowd_run_rows(Crowd *crowd, RowPass *pass)
{
    CrowdIndex *index = crowd->index;
    crowd_prepare_workers(crowd);
    index->task_ends.count = 0;
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < index->busy_rows.count; i++) {
        bodies += index->rows[index->busy_rows.items[i]].count;
        if (bodies >= BODIES_A_TASK || i + 1 == index->busy_rows.count) {
            ARRAY_PUSH(&index->task_ends, i + 1);
            bodies = 0;
        }
    }
    executor_run(crowd->core->executor, run_task, &(RowTask){crowd, pass}, index->task_ends.count);
}

void crowd_prepare(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    columns_clear_loaded(&index->columns);
    for (int y = 0; y < index->row_count; y++) {
        index->rows[y].unloaded = index->rows[y].count ? UINT64_MAX : 0;
    }
}

void crowd_release(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    if (!index) {
        return;
    }
    for (uint32_t i = 0; i < index->workers.count; i++) {
        free(index->workers.items[i].keys.items);
        free(index->workers.items[i].left_row.items);
        free(index->workers.items[i].neighbours.items);
        free(index->workers.items[i].sums.items);
    }
    columns_release(&index->columns);
    void *blocks[] = {index->rows,
                      index->segments,
                      index->row_of.items,
                      index->team_of.items,
                      index->displaced.items,
                      index->is_displaced.items,
                      index->arrivals.items,
                      index->busy_rows.items,
                      index->task_ends.items,
                      index->band_ends.items,
                      index->workers.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    free(index->parameters);
    free(index);
}

void crowd_rebuild(Crowd *crowd)
{
    const CellMap *map = &crowd->terrain->grid.map;
    CrowdIndex *index = crowd->index = memory_alloc(1, sizeof *index);

    index->row_count = map->height;
    index->rows = memory_alloc(map->height, sizeof(Row));
    index->segments_per_row = ((map->width - 1) >> SEGMENT_SHIFT) + 2;
    index->segments = memory_alloc((size_t)map->height * index->segments_per_row, sizeof(Segment));
    index->stretch_shift = SEGMENT_SHIFT;
    while (map->width > 64 << index->stretch_shift) {
        index->stretch_shift++;
    }
    if (crowd->defs->rules.has_sources) {
        UNITS_OPEN_TABLE(crowd->core, &crowd->passing);
    }
    crowd->has_layers = crowd->passing || crowd->terrain->classes[CLASS_AIR].grid ||
                        sim_tags_have(&crowd->defs->language.tags_in_use, SIM_TAG_GHOST);
    for (uint32_t type = 0; type < crowd->defs->type_count; type++) {
        index->has_classes |= crowd->defs->types[type].moves != CLASS_GROUND;
    }
    for (uint32_t team = 0; team < crowd->defs->team_count; team++) {
        index->friends[team] = crowd->defs->teams[team].friends;
    }
    EACH_UNIT (slot, crowd->core) {
        crowd_add(crowd, slot);
    }
}

static bool is_sound(const Crowd *crowd, SimSlot slot)
{
    const Body *body = &crowd->bodies[slot];
    const float farthest = 2 * MAP_MAX_SIDE;
    bool building = unit_type(crowd->core, slot)->economy.footprint > 0;
    return body->mode < BODY_MODE_COUNT && body->posture < BODY_MODE_COUNT &&
           (body->mode == BODY_BUILT) == building && vec2_length(body->aim) <= farthest &&
           vec2_length(body->velocity) <= farthest;
}

bool crowd_check(const Crowd *crowd, Error *err)
{
    EACH_UNIT (slot, crowd->core) {
        if (!is_sound(crowd, slot)) {
            return FAIL(err, "the body in slot %u moves in no known way", slot);
        }
    }
    return true;
}

/* A body may no longer fit where it stands, if it has grown or its class or the terrain has
 * changed. */
bool crowd_carry_over(Crowd *crowd, const Crowd *old, Error *err)
{
    for (SimSlot slot = 1; slot < crowd->core->slot_end; slot++) {
        Body *body = &crowd->bodies[slot];
        if (crowd->core->units[slot].life == LIFE_NONE || body->mode == BODY_BUILT) {
            continue;
        }
        const SimType *type = unit_type(crowd->core, slot);
        const Grid *grid = terrain_grid(crowd->terrain, crowd->core->units[slot].type);
        /* A creep may be nearer a wall than it fits, and stays on its line. */
        bool must_fit =
            !cells_are_floor(&grid->map, (int)body->position.x, (int)body->position.y) ||
            grid_fits(body_grid(old, &old->bodies[slot]), body->position, body->radius);
        if ((type->radius > body->radius || must_fit) &&
            !grid_nearest_fit(grid, body->position, type->radius, &body->position)) {
            return FAIL(err, "a \"%s\" of radius %g fits nowhere on the map", type->name,
                        type->radius);
        }
    }
    return true;
}

static const StateField body_fields[] = {
    STATE_FIELD("position", Body, position, STATE_POSITION),
    STATE_FIELD("velocity", Body, velocity, STATE_FLOAT),
    STATE_FIELD("aim", Body, aim, STATE_FLOAT),
    STATE_FIELD("radius", Body, radius, STATE_FLOAT),
    STATE_FIELD("type", Body, type, STATE_TYPE),
    STATE_FIELD("mode", Body, mode, STATE_NUMBER),
    STATE_FIELD("posture", Body, posture, STATE_NUMBER),
};

static const StateField steering_fields[] = {
    STATE_FIELD("slowing", WalkerCourse, slowing, STATE_NUMBER),
    STATE_FIELD("left", WalkerCourse, left, STATE_NUMBER),
};

static const StateField passing_fields[] = {{"on", 0, sizeof(uint8_t), STATE_NUMBER}};

const StateTable crowd_tables[] = {
    {STATE_TABLE("passing", STATE_PER_UNIT_ON_USE, Crowd, passing, uint8_t, passing_fields)},
    {STATE_TABLE("bodies", STATE_PER_UNIT, Crowd, bodies, Body, body_fields)},
    {STATE_TABLE("steering", STATE_PER_UNIT, Crowd, steering, WalkerCourse, steering_fields),
     .is_cache = true},
    {0},
};
