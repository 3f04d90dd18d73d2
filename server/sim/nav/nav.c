/* Breadth-first routes over the lattice of places where a body fits. */
#include "nav/nav.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPANS = 9
};

struct Nav {
    const Grid *grid;
    uint32_t *labels[SPANS];
    bool dirty;
};

struct NavSearch {
    ARRAY(int) parents, queue;
    ARRAY(Vec2) corners;
};

static const int STEPS[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static Vec2 place_of(const Nav *nav, int node, int span)
{
    int x = node % nav->grid->map.width, y = node / nav->grid->map.width;
    return vec2((float)x + grid_lattice_offset(span), (float)y + grid_lattice_offset(span));
}

static uint32_t label_at(const Nav *nav, int span, int x, int y)
{
    const CellMap *map = &nav->grid->map;
    return cells_contain(map, x, y) ? nav->labels[span][y * map->width + x] : 0;
}

static void label(Nav *nav, int span)
{
    int width = nav->grid->map.width, count = width * nav->grid->map.height;
    uint32_t *labels = nav->labels[span], next = 2;
    int *stack = memory_alloc((size_t)count, sizeof *stack);
    for (int i = 0; i < count; i++) {
        labels[i] = grid_fits(nav->grid, place_of(nav, i, span), (float)span / 2);
    }
    for (int i = 0; i < count; i++) {
        int top = 0;
        if (labels[i] == 1) {
            labels[stack[top++] = i] = next++;
        }
        while (top) {
            int node = stack[--top];
            for (int d = 0; d < 4; d++) {
                int x = node % width + STEPS[d][0], y = node / width + STEPS[d][1];
                if (label_at(nav, span, x, y) == 1) {
                    labels[stack[top++] = y * width + x] = labels[i];
                }
            }
        }
    }
    free(stack);
}

Nav *nav_create(const Grid *grid)
{
    Nav *nav = memory_alloc(1, sizeof *nav);
    nav->grid = grid;
    return nav;
}

void nav_destroy(Nav *nav)
{
    for (int span = 0; nav && span < SPANS; span++) {
        free(nav->labels[span]);
    }
    free(nav);
}

void nav_prepare(Nav *nav, float radius)
{
    int span = grid_body_span(radius);
    if (!nav->labels[span]) {
        nav->labels[span] = memory_alloc(nav->grid->map.width * nav->grid->map.height, 4);
        label(nav, span);
    }
}

void nav_note_change(Nav *nav, int x, int y)
{
    nav->dirty |= cells_contain(&nav->grid->map, x, y);
}

void nav_repair(Nav *nav)
{
    for (int span = 0; nav->dirty && span < SPANS; span++) {
        if (nav->labels[span]) {
            label(nav, span);
        }
    }
    nav->dirty = false;
}

static int anchor(const Nav *nav, Vec2 place, float radius)
{
    int span = grid_body_span(radius), width = nav->grid->map.width, best = -1;
    if (!cells_are_floor(&nav->grid->map, (int)place.x, (int)place.y)) {
        return -1;
    }
    if (span == 1) {
        return (int)place.y * width + (int)place.x;
    }
    float nearest = 1e9f, girth = grid_fits(nav->grid, place, radius) ? radius : 0.01f;
    for (int y = (int)place.y - span; y <= (int)place.y + span; y++) {
        for (int x = (int)place.x - span; x <= (int)place.x + span; x++) {
            Vec2 node = place_of(nav, y * width + x, span);
            if (label_at(nav, span, x, y) && vec2_distance(node, place) < nearest &&
                grid_can_walk(nav->grid, place, node, girth)) {
                nearest = vec2_distance(node, place);
                best = y * width + x;
            }
        }
    }
    return best;
}

uint32_t nav_region(const Nav *nav, Vec2 place, float radius)
{
    int node = anchor(nav, place, radius);
    return node < 0 ? 0 : nav->labels[grid_body_span(radius)][node];
}

Vec2 nav_nearest_reachable(const Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    uint32_t region = nav_region(nav, from, radius);
    if (region && grid_fits(nav->grid, goal, radius) && nav_region(nav, goal, radius) == region) {
        return goal;
    }
    int span = grid_body_span(radius), count = nav->grid->map.width * nav->grid->map.height;
    goal = grid_pull_near(goal);
    for (int i = 0; region && i < count; i++) {
        if (nav->labels[span][i] == region &&
            vec2_distance(place_of(nav, i, span), goal) < vec2_distance(from, goal)) {
            from = place_of(nav, i, span);
        }
    }
    return from;
}

NavSearch *nav_search_create(void)
{
    return memory_alloc(1, sizeof(NavSearch));
}

void nav_search_destroy(NavSearch *search)
{
    if (search) {
        free(search->parents.items);
        free(search->queue.items);
        free(search->corners.items);
    }
    free(search);
}

static void flood(const Nav *nav, NavSearch *search, int span, int source, int target)
{
    int width = nav->grid->map.width;
    uint32_t count = (uint32_t)(width * nav->grid->map.height);
    ARRAY_RESERVE(&search->parents, count);
    int *parents = memset(search->parents.items, 0xff, count * sizeof(int));
    search->queue.count = 0;
    ARRAY_PUSH(&search->queue, parents[source] = source);
    for (uint32_t i = 0; parents[target] < 0; i++) {
        int node = search->queue.items[i], from_x = node % width, from_y = node / width;
        for (int d = 0; d < 8; d++) {
            int x = from_x + STEPS[d][0], y = from_y + STEPS[d][1];
            if (label_at(nav, span, x, y) && label_at(nav, span, from_x, y) &&
                label_at(nav, span, x, from_y) && parents[y * width + x] < 0) {
                parents[y * width + x] = node;
                ARRAY_PUSH(&search->queue, y * width + x);
            }
        }
    }
}

NavPlan nav_plan(const Nav *nav, NavSearch *search, Vec2 from, Vec2 goal, float radius)
{
    search->corners.count = search->queue.count = 0;
    if (!grid_can_walk(nav->grid, from, goal, radius)) {
        uint32_t region = nav_region(nav, from, radius);
        if (!region || region != nav_region(nav, goal, radius)) {
            return (NavPlan){.work = 1};
        }
        int span = grid_body_span(radius), node = anchor(nav, from, radius);
        int last = anchor(nav, goal, radius);
        flood(nav, search, span, last, node);
        for (bool done = false; !done; node = search->parents.items[node]) {
            done = node == last;
            Vec2 next = done ? goal : place_of(nav, search->parents.items[node], span);
            if (!grid_can_walk(nav->grid, from, next, radius)) {
                from = place_of(nav, node, span);
                ARRAY_PUSH(&search->corners, from);
            }
        }
    }
    ARRAY_PUSH(&search->corners, goal);
    return (NavPlan){search->corners.items, search->corners.count, 10 + search->queue.count / 16};
}
