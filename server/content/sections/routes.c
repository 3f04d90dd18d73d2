#include "sections/sections.h"

enum {
    MAX_ROUTES = UINT16_MAX - 1,
    MAX_ROUTE_POINTS = 4096
};

static void read_route(Loader *loader, Json *points, SimRoute *route)
{
    route->name = loader_copy_name(loader, points, points->key);
    if (names_add(&loader->route_names, route->name) != (uint32_t)(route - loader->defs->routes)) {
        json_fail(points, "duplicate route \"%s\"", route->name);
    }
    if (!json_first_item(points) || points->count > MAX_ROUTE_POINTS) {
        json_fail(points, "a route must have from 1 to %d points", MAX_ROUTE_POINTS);
        return;
    }
    route->points = arena_alloc(loader->arena, points->count, sizeof *route->points);
    JSON_EACH_ITEM (point, points) {
        route->points[route->point_count++] = loader_point(loader, point);
    }
}

void routes_read(Loader *loader)
{
    SimDefs *defs = loader->defs;
    Json *routes = json_limit(json_get(loader->root, "routes"), MAX_ROUTES, "routes");
    defs->routes = arena_alloc(loader->arena, json_count(routes) + 1, sizeof *defs->routes);
    defs->routes[defs->route_count++].name = "";
    JSON_EACH_MEMBER (points, routes) {
        read_route(loader, points, &defs->routes[defs->route_count++]);
    }
}
