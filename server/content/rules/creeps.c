/* Creeps' goals and routes, and whether the map lets them through. */
#include "rules/internal.h"
#include "sim/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Named after its place, so that it is the same route after a live reload. */
static SimRouteId route_to(Loader *loader, const Json *at, Vec2 goal)
{
    SimDefs *defs = loader->defs;
    char name[64];
    snprintf(name, sizeof name, "goal (%.9g, %.9g)", goal.x, goal.y);
    uint32_t known = names_find(&loader->route_names, name);
    if (known != NAMES_NONE) {
        return (SimRouteId)known;
    }
    if (loader->in_match) {
        json_fail(at,
                  "Lua cannot make a new goal: give the \"route\" of one point that leads there");
        return 0;
    }
    if (defs->route_count == UINT16_MAX) {
        json_fail(at, "too many routes and goals: the limit is %d", UINT16_MAX - 1);
        return 0;
    }
    if (defs->route_count >= loader->route_capacity) {
        loader->route_capacity = 2 * defs->route_count;
        defs->routes = memcpy(arena_alloc(loader->arena, loader->route_capacity, sizeof(SimRoute)),
                              defs->routes, defs->route_count * sizeof(SimRoute));
    }
    SimRoute *route = &defs->routes[defs->route_count++];
    *route = (SimRoute){arena_copy_text(loader->arena, name),
                        arena_alloc(loader->arena, 1, sizeof goal), 1};
    route->points[0] = goal;
    return (SimRouteId)names_add(&loader->route_names, route->name);
}

void creep_read(Loader *loader, Json *entry, SimSpawn *spawn, Vec2 area, bool has_place)
{
    Json *goal = json_get(entry, "goal");
    if (json_failed(entry)) {
        return;
    }
    if (goal && spawn->route) {
        json_fail(goal, "give \"route\" or \"goal\", not both");
    } else if (goal) {
        Vec2 point = loader_need_floor(loader, goal, loader_point(loader, goal), spawn->type);
        spawn->route = route_to(loader, goal, point);
    }
    if (spawn->route && !loader->in_match) {
        ARRAY_PUSH(&loader->creeps, (CreepEntry){entry, *spawn, area, has_place});
    }
}

/* A brain's steps are read before the brains of the types that they spawn. */
static void keep_only_creeps(Loader *loader)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < loader->creeps.count; i++) {
        const CreepEntry *creep = &loader->creeps.items[i];
        const SimType *type = &loader->defs->types[creep->spawn.type];
        if (sim_behaviour_is_creep(&type->behaviour)) {
            loader->creeps.items[kept++] = *creep;
        } else {
            json_fail(json_get(creep->entry, "goal"),
                      "only a creep takes a goal, and \"%s\" is none", type->name);
        }
    }
    loader->creeps.count = kept;
}

static void list_lanes(Loader *loader)
{
    SimDefs *defs = loader->defs;
    bool *is_lane = memory_alloc(defs->route_count, sizeof *is_lane);
    defs->rules.lanes = arena_alloc(loader->arena, defs->route_count, sizeof(SimRouteId));
    for (uint32_t i = 0; i < loader->creeps.count; i++) {
        SimRouteId route = loader->creeps.items[i].spawn.route;
        bool flies = sim_class_of(defs, loader->creeps.items[i].spawn.type)->flies;
        if (defs->routes[route].point_count > 1 && !flies && !is_lane[route]) {
            is_lane[route] = true;
            defs->rules.lanes[defs->rules.lane_count++] = route;
        }
    }
    free(is_lane);
}

static bool script_opens_cells(const SimRules *rules)
{
    for (uint32_t i = 0; i < rules->step_count; i++) {
        const SimCommand *command = &rules->steps[i].step.command;
        if (command->kind == SIM_COMMAND_SET_CELL &&
            cell_kind((Cell)command->value) == CELL_FLOOR) {
            return true;
        }
    }
    return false;
}

static void report_lane(const SimDefs *defs, const CreepEntry *creep, SimWay way, uint32_t leg)
{
    const SimType *type = &defs->types[creep->spawn.type];
    const SimRoute *route = &defs->routes[creep->spawn.route];
    const Json *at = json_get(creep->entry, "route");
    Vec2 from = route->points[leg - 1], to = route->points[leg];
    if (way == SIM_WAY_CLOSED && defs->terrain_count > 1) {
        json_fail(at,
                  "route \"%s\" runs through a cell that \"%s\" cannot enter between (%g, %g) and "
                  "(%g, %g): it moves by %s",
                  route->name, type->name, from.x, from.y, to.x, to.y,
                  defs->classes[type->moves].name);
    } else if (way == SIM_WAY_CLOSED) {
        json_fail(at,
                  "route \"%s\" runs through a wall, an obstacle or a gap in the ground between "
                  "(%g, %g) and (%g, %g)",
                  route->name, from.x, from.y, to.x, to.y);
    } else if (way == SIM_WAY_TOO_NARROW) {
        json_fail(at,
                  "\"%s\" is too wide, at radius %g, for route \"%s\" or any other way to its goal",
                  type->name, type->radius, route->name);
    } else {
        json_warn(at,
                  "\"%s\" is too wide, at radius %g, to keep to route \"%s\" between (%g, %g) and "
                  "(%g, %g)",
                  type->name, type->radius, route->name, from.x, from.y, to.x, to.y);
    }
}

/* A way that is closed at the start is no mistake if something may open it. */
static void report_goal(const SimDefs *defs, const CreepEntry *creep, SimWay way, bool may_open)
{
    const SimType *type = &defs->types[creep->spawn.type];
    Vec2 goal = defs->routes[creep->spawn.route].points[0];
    const Json *at = json_get(creep->entry, json_get(creep->entry, "goal") ? "goal" : "route");
    if (way == SIM_WAY_TOO_NARROW) {
        (may_open ? json_warn : json_fail)(
            at, "\"%s\" is too wide, at radius %g, for any way to its goal at (%g, %g)", type->name,
            type->radius, goal.x, goal.y);
    } else if (way == SIM_WAY_CLOSED) {
        (may_open ? json_warn : json_fail)(at, "\"%s\" has no way to its goal at (%g, %g)",
                                           type->name, goal.x, goal.y);
    }
    if (defs->rules.mazing.may_seal && !type->behaviour.armed) {
        json_warn(at, "\"%s\" has no weapon, so it will wait for ever if its way is sealed",
                  type->name);
    }
}

void creeps_check(Loader *loader)
{
    const SimDefs *defs = loader->defs;
    keep_only_creeps(loader);
    list_lanes(loader);
    bool may_open = defs->rules.mazing.may_seal || script_opens_cells(&defs->rules) ||
                    loader->language.step_count > 0;
    float *widest_checked =
        memory_alloc((size_t)defs->route_count * defs->class_count, sizeof *widest_checked);
    SimSurvey *survey = sim_survey_create(defs);
    for (uint32_t i = 0; i < loader->creeps.count && !json_failed(loader->root); i++) {
        const CreepEntry *creep = &loader->creeps.items[i];
        float radius = defs->types[creep->spawn.type].radius;
        float *widest = &widest_checked[creep->spawn.route * defs->class_count +
                                        defs->types[creep->spawn.type].moves];
        uint32_t leg;
        if (!creep->has_place) {
            continue;
        }
        if (defs->routes[creep->spawn.route].point_count == 1) {
            report_goal(defs, creep, sim_survey_way(survey, &creep->spawn, creep->area, &leg),
                        may_open);
        } else if (radius > *widest) {
            *widest = radius;
            SimWay way = sim_survey_way(survey, &creep->spawn, creep->area, &leg);
            if (way != SIM_WAY_OPEN) {
                report_lane(defs, creep, way, leg);
            }
        }
    }
    sim_survey_destroy(survey);
    free(widest_checked);
}
