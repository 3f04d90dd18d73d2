/* The first pass of a move: what each body wants, and how readily it gives way. */
#include "crowd/move.h"

/* The size of the dead, of buildings and of a row's padding: nothing ever reaches them. */
#define NO_SIZE (-100.0f)

/* A standing body that is being eased along more slowly than this keeps going a little. A squashed
 * crowd then springs open in a second or two, where pushes alone would take a minute to seep out.
 */
#define CREEP 0.02f

extern float TUNE[32];
static const struct {
    float give;
    float elbow_room; /* as a share of the radius */
} manners[BODY_MODE_COUNT] = {
    [BODY_IDLE] = {3, 0.015f},           [BODY_PARKED] = {3, 0.015f},
    [BODY_RETURNING] = {1.5f, 0.04f},    [BODY_FIRM] = {FIRM_GIVE, -0.025f},
    [BODY_ANCHORED] = {1e-12f, -0.025f}, [BODY_BUILT] = {FIRM_GIVE, 0},
    [BODY_WALKING] = {1, 0.1f},          [BODY_STEERED] = {1, 0.04f},
    [BODY_SQUEEZING] = {0.5f, -0.5f},    [BODY_WAITING] = {0.3f, 0.015f},
    [BODY_GLIDING] = {1e-3f, 0.04f},
};

/*
 * A fixed offset of a thousandth of a cell or two. Bodies are pushed apart as if they stood there,
 * which gives a direction to those on the very same spot or meeting exactly head on.
 */
static Vec2 quirk(SimSlot slot)
{
    const float scale = 0.002f / 2147483648.0f;
    return vec2((float)(int32_t)(slot * 0xc13fa9a9u) * scale,
                (float)(int32_t)(slot * 0x91e10da5u) * scale);
}

/* Returns the longest step that the body might take of its own accord. */
static float load_wish(const SimWorld *world, const Columns *columns, uint32_t at, const Body *body)
{
    float pace = 0, longest = 0;
    Vec2 step = {0, 0}, heading = {0, 0}, next = vec2_add(body->position, quirk(columns->slot[at]));
    if (body_mode_walks(body->mode) || body->mode == BODY_RETURNING) {
        float effort = body->mode == BODY_RETURNING ? 0.7f : 1;
        Vec2 way = vec2_sub(body->aim, body->position);
        float distance = vec2_length(way);
        heading = vec2_scale(way, 1 / float_max(distance, 1e-6f));
        columns->way_left[at] = distance;
        longest = pace = float_min(world->defs->types[body->type].speed * effort, distance);
    } else if (!body_mode_stands(body->mode)) {
        step = body->mode == BODY_STEERED ? body->aim : vec2_sub(body->aim, body->position);
        next = vec2_add(next, step);
        longest = vec2_length(step);
    } else if (body_mode_gives_way(body->mode) &&
               vec2_dot(body->velocity, body->velocity) < CREEP * CREEP) {
        step = vec2_scale(body->velocity, 0.92f);
        next = vec2_add(next, step);
        longest = vec2_equal(step, vec2(0, 0)) ? 0 : CREEP;
    }
    columns->pace[at] = pace;
    columns->heading_x[at] = heading.x;
    columns->heading_y[at] = heading.y;
    columns->drag[at] =
        1 + (0.5f - float_clamp(vec2_dot(body->velocity, heading) / float_max(pace, 1e-6f), 0, 1)) *
                TUNE[6];
    columns->step_x[at] = step.x;
    columns->step_y[at] = step.y;
    columns->next_x[at] = next.x;
    columns->next_y[at] = next.y;
    return longest;
}

static void load_manner(const SimWorld *world, const Columns *columns, uint32_t at,
                        const Body *body)
{
    SimTeamMask team = columns->team[at];
    float room = (body->mode == BODY_WALKING ? TUNE[19] : manners[body->mode].elbow_room) *
                 float_min(body->radius, 0.4f);
    bool solid = team && body->mode != BODY_BUILT;
    bool friends_only = solid && body_mode_gives_way(body->mode);
    columns->size[at] = solid ? body->radius + room : NO_SIZE;
    columns->heed[at] = !solid ? 0 : body->mode < BODY_WAITING ? TUNE[9] : 1;
    columns->give[at] = manners[body->mode].give / (body->radius * body->radius);
    columns->gives_to[at] =
        friends_only ? world->defs->teams[__builtin_ctz(team)].friends : UINT32_MAX;
}

static void load_padding(const Columns *columns, uint32_t at)
{
    columns->x[at] = columns->next_x[at] = 2 * MAP_MAX_SIDE;
    columns->y[at] = columns->next_y[at] = 0;
    columns->step_x[at] = columns->step_y[at] = columns->pace[at] = 0;
    columns->heading_x[at] = columns->heading_y[at] = 0;
    columns->team[at] = columns->gives_to[at] = 0;
    columns->size[at] = NO_SIZE;
    columns->give[at] = 1;
}

void crowd_load_row(SimWorld *world, int y, CrowdWorker *worker)
{
    (void)worker;
    CrowdIndex *index = world->crowd.index;
    const Columns columns = index->columns;
    Row *row = &index->rows[y];
    uint64_t stirred = atomic_exchange_explicit(&row->poked, 0, memory_order_relaxed);
    float largest_size = 0, longest_step = 0;
    uint32_t at = row->start, end = at + row->count;
    for (; at < end; at++) {
        Body *body = &world->bodies[columns.slot[at]];
        body->posture = body->mode;
        float step = load_wish(world, &columns, at, body);
        load_manner(world, &columns, at, body);
        bool stirs = (!body_mode_stands(body->mode)) | (body->mode == BODY_RETURNING) |
                     (body->velocity.x != 0) | (body->velocity.y != 0);
        stirred |= (uint64_t)stirs << stir_bit(index, body->position.x);
        largest_size = float_max(largest_size, columns.size[at]);
        longest_step = float_max(longest_step, step);
    }
    for (; at < row->start + row_padded(row->count); at++) {
        load_padding(&columns, at);
    }
    row->stirred = stirred;
    row->largest_size = largest_size;
    row->longest_step = longest_step;
    row->unloaded = false;
}
