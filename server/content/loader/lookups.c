/* Names and places that one section of a scenario takes from another. */
#include "loader/loader.h"

#include <string.h>

const char *const STANCE_NAMES[SIM_STANCE_COUNT] = {
    [SIM_STANCE_AGGRESSIVE] = "aggressive",
    [SIM_STANCE_DEFENSIVE] = "defensive",
    [SIM_STANCE_HOLD_GROUND] = "hold_ground",
    [SIM_STANCE_HOLD_FIRE] = "hold_fire",
};

SimTeamId loader_team(const Loader *loader, const Json *value, SimTeamId fallback)
{
    return (SimTeamId)json_lookup(value, "team", &loader->team_names, fallback);
}

SimTypeId loader_type(const Loader *loader, const Json *value, SimTypeId fallback)
{
    return (SimTypeId)json_lookup(value, "type", &loader->type_names, fallback);
}

/* For the tables whose row zero is the empty name, which means none. */
static uint32_t lookup_named(const Json *value, const char *what, const Names *names)
{
    uint32_t index = json_lookup(value, what, names, 0);
    if (index == 0) {
        json_fail(value, "a name cannot be empty");
    }
    return index;
}

SimRouteId loader_route(const Loader *loader, const Json *value)
{
    return (SimRouteId)lookup_named(value, "route", &loader->route_names);
}

SimNameId loader_unit_name(const Loader *loader, const Json *value)
{
    return lookup_named(value, "unit name", &loader->unit_names);
}

void loader_fail_unwritten(const Json *at, const char *name)
{
    json_fail(at, "\"%.80s\" is new, and must be written out in the script or the scenario", name);
}

SimNameId loader_give_name(Loader *loader, const Json *value)
{
    const char *name = json_text(value, NULL);
    if (!name || json_failed(value)) {
        return 0;
    }
    uint32_t index = names_find(&loader->unit_names, name);
    if (index == NAMES_NONE && loader->in_match) {
        loader_fail_unwritten(value, name);
        return 0;
    }
    if (index == NAMES_NONE || index == 0) {
        index = names_add(&loader->unit_names, loader_copy_name(loader, value, name));
    }
    return index;
}

const char *loader_copy_name(Loader *loader, const Json *at, const char *name)
{
    size_t length = strlen(name);
    if (length == 0) {
        json_fail(at, "a name cannot be empty");
    } else if (length > NAME_MAX_BYTES) {
        json_fail(at, "this name has %zu bytes, and the limit is %d", length, NAME_MAX_BYTES);
    }
    return arena_copy_text(loader->arena, name);
}

Vec2 loader_point(const Loader *loader, Json *value)
{
    const CellMap *map = &loader->defs->map;
    Vec2 point = json_point(value, vec2(0, 0));
    if (!cells_contain_point(map, point)) {
        json_fail(value, "(%g, %g) is outside the map, which is %d by %d", point.x, point.y,
                  map->width, map->height);
        return vec2(0, 0);
    }
    return point;
}

bool loader_ground_may_open(const Loader *loader, Vec2 corner, Vec2 far_corner)
{
    for (uint32_t i = 0; !loader->placing_at_start && i < loader->opened.count; i++) {
        OpenedArea area = loader->opened.items[i];
        if (corner.x < area.far_corner.x && far_corner.x >= area.corner.x &&
            corner.y < area.far_corner.y && far_corner.y >= area.corner.y) {
            return true;
        }
    }
    return false;
}

Vec2 loader_need_floor(const Loader *loader, const Json *at, Vec2 point, SimTypeId type)
{
    static const char *const places[CELL_KIND_COUNT] = {[CELL_WALL] = "inside a wall",
                                                        [CELL_VOID] = "where there is no ground",
                                                        [CELL_OBSTACLE] = "inside an obstacle",
                                                        [CELL_BUILDING] = "inside a building"};
    Cell cell = cells_at_point(&loader->defs->map, point);
    const MoveClass *moves = sim_class_of(loader->defs, type);
    /* A place that Lua works out is like $point: the nearest floor will do. */
    if (class_view(moves, cell) == CELL_FLOOR || loader->in_match ||
        loader_ground_may_open(loader, point, point)) {
        return point;
    }
    if (cell_kind(cell) == CELL_FLOOR) {
        json_fail(at, "(%g, %g) is %s, which \"%s\" cannot enter: it moves by %s", point.x, point.y,
                  loader->defs->terrains[cell_terrain(cell)], loader->defs->types[type].name,
                  moves->name);
    } else {
        json_fail(at, "(%g, %g) is %s", point.x, point.y, places[cell_kind(cell)]);
    }
    return point;
}

bool loader_create_map(Loader *loader, int width, int height)
{
    if (json_reader_failed(loader->reader)) {
        return false;
    }
    Cell *cells = arena_alloc(loader->arena, (size_t)width * (size_t)height, sizeof *cells);
    loader->defs->map = (CellMap){width, height, cells};
    return true;
}

Cell loader_letter(const Loader *loader, const Json *value, Cell fallback)
{
    const char *text = json_text(value, NULL);
    if (text && strlen(text) == 1 && loader_legend_cell(loader, *text) != LEGEND_UNKNOWN) {
        return loader_legend_cell(loader, *text);
    }
    for (uint32_t terrain = 1; text && terrain < loader->defs->terrain_count; terrain++) {
        if (strcmp(text, loader->defs->terrains[terrain]) == 0) {
            return cell_make(CELL_FLOOR, terrain);
        }
    }
    if (text && loader->defs->terrain_count > 1) {
        json_fail(value, "\"%.80s\" is neither a terrain nor one of the map's letters", text);
    }
    json_fail(value, "expected one of the map's letters, such as \"#\", \"_\", \"o\" or \".\"");
    return fallback;
}
