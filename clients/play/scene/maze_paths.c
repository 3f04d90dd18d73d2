/* The server plans the real routes. Where two ways are about equally long, it may take the other.
 */
#include "scene/maze_paths.h"

#include <stdlib.h>

#define UNREACHED UINT32_MAX
#define UPDATE_SECONDS 0.1
#define CLEARANCE 0.35f
#define CHEVRON_GAP 1.0f

enum {
    MOST_CELLS = 256 * 256, /* on a larger map, no ways are shown */
    MOST_GOALS = 4,
    STRAIGHT = 5,
    DIAGONAL = 7,
    LOOK_AHEAD = 40 /* cells, when straightening */
};

typedef struct Field {
    const Game *game;
    Rect site;
    int width;
    uint32_t *distances; /* to the goal */
} Field;

static const int STEPS[8][2] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static bool is_open(const Field *field, Vec2 point)
{
    return rect_contains(game_bounds(field->game), point) && !rect_contains(field->site, point) &&
           game_cell_at(field->game, point) == MUSTER_FLOOR;
}

static uint32_t *distance_at(const Field *field, Vec2 point)
{
    return &field->distances[(int)point.y * field->width + (int)point.x];
}

/* Zero if the step is barred or cuts a corner. */
static uint32_t step_from(const Field *field, Vec2 from, int step, Vec2 *to)
{
    *to = vec2_add(from, vec2(STEPS[step][0], STEPS[step][1]));
    bool is_free = is_open(field, *to) && is_open(field, vec2(from.x, to->y)) &&
                   is_open(field, vec2(to->x, from.y));
    return !is_free ? 0 : step < 4 ? STRAIGHT : DIAGONAL;
}

static void measure_from(Field *field, Vec2 goal)
{
    ARRAY(Vec2) queue = {0};
    if (is_open(field, goal)) {
        *distance_at(field, goal) = 0;
        ARRAY_PUSH(&queue, goal);
    }
    for (uint32_t head = 0; head < queue.count && head < 8 * MOST_CELLS; head++) {
        Vec2 from = queue.items[head], to;
        for (int step = 0; step < 8; step++) {
            uint32_t cost = step_from(field, from, step, &to);
            if (cost && *distance_at(field, from) + cost < *distance_at(field, to)) {
                *distance_at(field, to) = *distance_at(field, from) + cost;
                ARRAY_PUSH(&queue, to);
            }
        }
    }
    free(queue.items);
}

static Vec2 step_toward_goal(const Field *field, Vec2 from)
{
    Vec2 best = from, to;
    uint32_t least = UNREACHED;
    for (int step = 0; step < 8; step++) {
        uint32_t cost = step_from(field, from, step, &to);
        if (cost && *distance_at(field, to) < *distance_at(field, from) &&
            *distance_at(field, to) + cost < least) {
            least = *distance_at(field, to) + cost;
            best = to;
        }
    }
    return best;
}

static bool is_straight_way(const Field *field, Vec2 from, Vec2 to)
{
    Vec2 side = vec2_scale(vec2_right(vec2_direction(vec2_sub(to, from), vec2(1, 0))), CLEARANCE);
    int samples = (int)(4 * vec2_distance(from, to)) + 1;
    for (int i = 1; i <= samples; i++) {
        Vec2 at = point_between(from, to, (float)i / (float)samples);
        if (!is_open(field, vec2_add(at, side)) || !is_open(field, vec2_sub(at, side))) {
            return false;
        }
    }
    return true;
}

static Vec2 cell_centre(const float *point)
{
    return vec2(floorf(point[0]) + 0.5f, floorf(point[1]) + 0.5f);
}

static void add_way(MazePaths *paths, const Field *field, Vec2 from)
{
    while (is_open(field, from) && *distance_at(field, from) != UNREACHED &&
           *distance_at(field, from) > 0) {
        Vec2 ahead = step_toward_goal(field, from), to = ahead;
        for (int i = 0; i<LOOK_AHEAD && * distance_at(field, ahead)> 0; i++) {
            ahead = step_toward_goal(field, ahead);
            to = is_straight_way(field, from, ahead) ? ahead : to;
        }
        ARRAY_PUSH(&paths->legs, (MazeLeg){from, to});
        from = to;
    }
}

static void add_ways(MazePaths *paths, const Game *game, const MusterRoute *route, size_t cells)
{
    Field field = {game, paths->site, (int)game->match.width,
                   memory_alloc(cells, sizeof(uint32_t))};
    memset(field.distances, 0xff, cells * sizeof(uint32_t));
    measure_from(&field, cell_centre(route->points));
    for (size_t i = 0; i < route->start_count; i++) {
        add_way(paths, &field, cell_centre(route->starts + 2 * i));
    }
    free(field.distances);
}

void maze_paths_update(MazePaths *paths, const Game *game, Rect site)
{
    const MusterMatch *match = &game->match;
    size_t cells = (size_t)match->width * match->height;
    if (game->now < paths->next_update ||
        (paths->map_revision == match->map_revision && paths->definitions == match->definitions &&
         vec2_equal(rect_start(site), rect_start(paths->site)) && site.w == paths->site.w)) {
        return;
    }
    paths->legs.count = 0;
    paths->map_revision = match->map_revision;
    paths->definitions = match->definitions;
    paths->site = site;
    paths->next_update = game->now + UPDATE_SECONDS;
    MusterRoute route = {.size = sizeof route};
    for (uint32_t i = 0, goals = 0;
         cells <= MOST_CELLS && goals < MOST_GOALS && muster_route(game->client, i, &route); i++) {
        if (route.start_count > 0 && route.point_count == 1) {
            add_ways(paths, game, &route, cells);
            goals++;
        }
    }
}

void maze_paths_draw(const MazePaths *paths, Canvas *canvas, const Game *game, const Camera *camera)
{
    float ahead = (float)fmod(game->now, CHEVRON_GAP);
    for (uint32_t i = 0; i < paths->legs.count && camera->zoom > 6; i++) {
        MazeLeg leg = paths->legs.items[i];
        Vec2 way = vec2_direction(vec2_sub(leg.to, leg.from), vec2(1, 0));
        float length = vec2_distance(leg.from, leg.to);
        while (ahead < length) {
            draw_turned(canvas, SPRITE_CHEVRON,
                        to_screen(camera, vec2_add_scaled(leg.from, way, ahead)),
                        camera->zoom * 0.24f, way, 0xf0d9a0b8u);
            ahead += CHEVRON_GAP;
        }
        ahead -= length;
    }
}
