#include "sim/paths.h"

#include "nav/nav.h"

struct SimPaths {
    Grid grid;
    Nav *nav;
    NavSearch *search;
    float radius;
};

SimPaths *sim_paths_create(const CellMap *map, const MoveClass *moves, float radius)
{
    SimPaths *paths = memory_alloc(1, sizeof *paths);
    grid_init_view(&paths->grid, map, moves);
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

bool sim_paths_measure(SimPaths *paths, Vec2 from, Vec2 goal, SimPathSize *size)
{
    if (!grid_fits(&paths->grid, from, paths->radius) ||
        !grid_fits(&paths->grid, goal, paths->radius)) {
        return false;
    }
    NavPlan plan = nav_plan(paths->nav, paths->search, from, goal, paths->radius);
    *size = (SimPathSize){0};
    for (uint32_t i = 0; i < plan.corner_count; from = plan.corners[i++]) {
        size->length += vec2_distance(from, plan.corners[i]);
        size->time += grid_walk_time(&paths->grid, from, plan.corners[i]);
    }
    return plan.corner_count > 0;
}
