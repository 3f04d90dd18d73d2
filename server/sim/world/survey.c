#include "sim/survey.h"

#include "common/site.h"
#include "nav/nav.h"

/* Thin enough to stand for a route's line, and thick enough to notice two walls that touch. */
static const float HAIR = 0.02f;

/* Made when first needed. */
typedef struct Ground {
    Grid grid;
    Nav *nav;
} Ground;

struct SimSurvey {
    const SimDefs *defs;
    Ground grounds[2 * CLASS_MAX_COUNT]; /* for each class, without and with buildings */
};

SimSurvey *sim_survey_create(const SimDefs *defs)
{
    SimSurvey *survey = memory_alloc(1, sizeof *survey);
    survey->defs = defs;
    return survey;
}

void sim_survey_destroy(SimSurvey *survey)
{
    for (size_t i = 0; i < COUNT_OF(survey->grounds); i++) {
        nav_destroy(survey->grounds[i].nav);
        grid_release(&survey->grounds[i].grid);
    }
    free(survey);
}

static void stand_building(CellMap *map, Site site)
{
    for (int i = 0; i < site.side * site.side; i++) {
        int x = site.x + i % site.side, y = site.y + i / site.side;
        if (cells_are_floor(map, x, y)) {
            map->cells[y * map->width + x] = CELL_BUILDING;
        }
    }
}

static const Ground *ground_for(SimSurvey *survey, SimTypeId type, bool with_buildings)
{
    const SimDefs *defs = survey->defs;
    Ground *ground = &survey->grounds[2 * defs->types[type].moves + with_buildings];
    if (ground->nav) {
        return ground;
    }
    /* Only whether there is a way matters, so every speed is taken as one. */
    grid_init(&ground->grid, &defs->map);
    for (int i = 0; i < defs->map.width * defs->map.height; i++) {
        ground->grid.map.cells[i] = class_view(sim_class_of(defs, type), defs->map.cells[i]);
    }
    for (uint32_t i = 0; with_buildings && i < defs->placement_count; i++) {
        const SimSpawn *spawn = &defs->placements[i].spawn;
        if (defs->placements[i].area.x == 0) {
            stand_building(&ground->grid.map,
                           site_at(spawn->at, defs->types[spawn->type].economy.footprint));
        }
    }
    grid_rebuild(&ground->grid);
    ground->nav = nav_create(&ground->grid);
    return ground;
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

static SimWay survey_lane(const Ground *ground, const SimRoute *route, float radius, uint32_t *leg)
{
    *leg = first_blocked_leg(&ground->grid, route, HAIR);
    if (*leg) {
        return SIM_WAY_CLOSED;
    }
    *leg = first_blocked_leg(&ground->grid, route, radius);
    if (!*leg) {
        return SIM_WAY_OPEN;
    }
    return nav_way_is_open(ground->nav, route->points[0], route->points[route->point_count - 1],
                           radius)
               ? SIM_WAY_SCRAPES
               : SIM_WAY_TOO_NARROW;
}

static SimWay survey_maze(const Ground *ground, Vec2 from, Vec2 goal, float radius)
{
    grid_nearest_fit(&ground->grid, from, SIM_MIN_RADIUS, &from);
    if (nav_way_is_open(ground->nav, from, goal, radius)) {
        return SIM_WAY_OPEN;
    }
    return nav_way_is_open(ground->nav, from, goal, SIM_MIN_RADIUS) ? SIM_WAY_TOO_NARROW
                                                                    : SIM_WAY_CLOSED;
}

SimWay sim_survey_way(SimSurvey *survey, const SimSpawn *creep, Vec2 area, uint32_t *leg)
{
    const SimRoute *route = &survey->defs->routes[creep->route];
    float radius = survey->defs->types[creep->type].radius;
    if (route->point_count > 1) {
        return survey_lane(ground_for(survey, creep->type, false), route, radius, leg);
    }
    *leg = 0;
    return survey_maze(
        ground_for(survey, creep->type, !sim_class_of(survey->defs, creep->type)->flies),
        vec2_add_scaled(creep->at, area, 0.5f), route->points[0], radius);
}
