#include "sim/survey.h"

#include "rules/work.h"

#include <stdlib.h>

/* Thin enough to stand for a route's line, and thick enough to notice two walls that touch. */
static const float HAIR = 0.02f;

struct SimSurvey {
    const SimDefs *defs;
    Grid grid;
    Nav *nav;
};

static void stand_building(Grid *grid, Site site)
{
    for (int i = 0; i < site.side * site.side; i++) {
        int x = site.x + i % site.side, y = site.y + i / site.side;
        if (cells_are_floor(&grid->map, x, y)) {
            grid->map.cells[y * grid->map.width + x] = CELL_BUILDING;
        }
    }
}

SimSurvey *sim_survey_create(const SimDefs *defs)
{
    SimSurvey *survey = memory_alloc(1, sizeof *survey);
    survey->defs = defs;
    grid_init(&survey->grid, &defs->map);
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        const SimPlacement *placement = &defs->placements[i];
        int side = defs->types[placement->spawn.type].economy.footprint;
        if (placement->count && placement->area.x == 0) {
            stand_building(&survey->grid, site_at(placement->spawn.at, side));
        }
    }
    grid_rebuild(&survey->grid);
    return survey;
}

void sim_survey_destroy(SimSurvey *survey)
{
    if (!survey) {
        return;
    }
    if (survey->nav) {
        nav_destroy(survey->nav);
    }
    grid_release(&survey->grid);
    free(survey);
}

static bool can_get_there(SimSurvey *survey, Vec2 from, Vec2 goal, float radius)
{
    if (!survey->nav) {
        survey->nav = nav_create(&survey->grid);
    }
    return way_is_open(&survey->grid, survey->nav, from, goal, radius);
}

/* The map's edge is no wall to a creep, whose route may well begin there. */
static Vec2 off_the_edge(const CellMap *map, Vec2 point, float radius)
{
    return vec2(float_clamp(point.x, radius, (float)map->width - radius),
                float_clamp(point.y, radius, (float)map->height - radius));
}

/* From 1; zero if such a body can walk them all. */
static uint32_t first_blocked_leg(const Grid *grid, const SimRoute *route, float radius)
{
    if (2 * radius > (float)int_min(grid->map.width, grid->map.height)) {
        return 1;
    }
    for (uint32_t leg = 1; leg < route->point_count; leg++) {
        if (!grid_can_walk(grid, off_the_edge(&grid->map, route->points[leg - 1], radius),
                           off_the_edge(&grid->map, route->points[leg], radius), radius)) {
            return leg;
        }
    }
    return 0;
}

SimWay sim_survey_way(SimSurvey *survey, const SimSpawn *creep, Vec2 area, uint32_t *leg)
{
    const SimRoute *route = &survey->defs->routes[creep->route];
    float radius = survey->defs->types[creep->type].radius;
    Vec2 goal = route->points[route->point_count - 1], from;
    *leg = 0;
    if (route->point_count == 1) {
        if (!grid_nearest_fit(&survey->grid, vec2_add_scaled(creep->at, area, 0.5f), SIM_MIN_RADIUS,
                              &from)) {
            return SIM_WAY_CLOSED;
        }
        if (can_get_there(survey, from, goal, radius)) {
            return SIM_WAY_OPEN;
        }
        return can_get_there(survey, from, goal, SIM_MIN_RADIUS) ? SIM_WAY_TOO_NARROW
                                                                 : SIM_WAY_CLOSED;
    }
    *leg = first_blocked_leg(&survey->grid, route, HAIR);
    if (*leg) {
        return SIM_WAY_CLOSED;
    }
    *leg = first_blocked_leg(&survey->grid, route, radius);
    if (!*leg) {
        return SIM_WAY_OPEN;
    }
    return can_get_there(survey, route->points[0], goal, radius) ? SIM_WAY_SCRAPES
                                                                 : SIM_WAY_TOO_NARROW;
}
