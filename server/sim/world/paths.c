#include "sim/paths.h"

#include "nav/nav.h"

struct SimPaths {
    Grid grid;
    Nav *nav;
    NavSearch *search;
    float radius;
};

SimPaths *sim_paths_create(const CellMap *map, float radius)
{
    SimPaths *paths = memory_alloc(1, sizeof *paths);
    grid_init(&paths->grid, map);
    grid_rebuild(&paths->grid);
    paths->nav = nav_create(&paths->grid);
    nav_prepare(paths->nav, radius);
    paths->search = nav_search_create();
    paths->radius = radius;
    return paths;
}

void sim_paths_destroy(SimPaths *paths)
{
    if (!paths) {
        return;
    }
    nav_search_destroy(paths->search);
    nav_destroy(paths->nav);
    grid_release(&paths->grid);
    free(paths);
}

bool sim_paths_length(SimPaths *paths, Vec2 from, Vec2 goal, double *length)
{
    if (!grid_fits(&paths->grid, from, paths->radius) ||
        !grid_fits(&paths->grid, goal, paths->radius)) {
        return false;
    }
    NavPlan plan = nav_plan(paths->nav, paths->search, from, goal, paths->radius);
    *length = 0;
    for (uint32_t i = 0; i < plan.corner_count; i++) {
        *length += vec2_distance(i > 0 ? plan.corners[i - 1] : from, plan.corners[i]);
    }
    return plan.corner_count > 0;
}
