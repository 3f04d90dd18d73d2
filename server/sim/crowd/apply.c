/* The end of a move: each body takes its step, as far as walls allow. */
#include "crowd/move.h"

/* A standing body ignores a smaller push, which is what lets a crowd come to a dead stop. */
#define LEAST_PUSH 0.002f

static Vec2 place_after(const Grid *grid, const Body *body, Vec2 step)
{
    if (body->mode == BODY_GLIDING) {
        bool on_floor = body->aim.x >= 0 && body->aim.y >= 0 &&
                        cells_are_floor(&grid->map, (int)body->aim.x, (int)body->aim.y);
        return on_floor ? body->aim : body->position;
    }
    if (grid_open_radius(grid, body->position) >= body->radius + fabsf(step.x) + fabsf(step.y)) {
        return vec2_add(body->position, step);
    }
    return cells_slide_body(&grid->map, body->position, step, body->radius);
}

static bool is_negligible(const Body *body, Vec2 step)
{
    bool resting = body_mode_stands(body->mode) && body->mode != BODY_RETURNING;
    float least = LEAST_PUSH * float_min(body->radius * 2.5f, 1);
    return resting && vec2_dot(step, step) < least * least;
}

void crowd_apply_steps(SimWorld *world, int y, uint32_t at, uint32_t end, CrowdWorker *worker)
{
    CrowdIndex *index = world->crowd.index;
    const Columns *columns = &index->columns;
    uint64_t changed = 0;
    for (; at < end; at++) {
        Body *body = &world->bodies[columns->slot[at]];
        Vec2 from = body->position, step = vec2(columns->step_x[at], columns->step_y[at]);
        Vec2 to = is_negligible(body, step) ? from : place_after(&world->grid, body, step);
        to = is_negligible(body, vec2_sub(to, from)) ? from : to;
        body->position = to;
        body->velocity = vec2_sub(to, from);
        if (vec2_equal(to, from) && body->mode != BODY_RETURNING) {
            continue;
        }
        changed |= (uint64_t)1 << stir_bit(index, from.x);
        if (body->mode == BODY_PARKED || body->mode == BODY_RETURNING) {
            crowd_keep_place(world, columns->slot[at], columns->pace[at]);
        }
        if ((int)to.y != y) {
            ARRAY_PUSH(&worker->left_row, columns->slot[at]);
        }
    }
    if (changed) {
        row_poke(&index->rows[y], changed);
        index->rows[y].unsorted = true;
    }
}
