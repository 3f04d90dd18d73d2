/* Who is placed where: the keys that units, spawners and steps share. */
#include "loader/loader.h"

/* Sixteen times the largest map. It bounds the time spent on areas that are nearly all wall. */
static const uint64_t MAX_CELLS_SEARCHED = (uint64_t)16 * MAP_MAX_SIDE * MAP_MAX_SIDE;

static bool has_floor(Loader *loader, const MoveClass *moves, Vec2 corner, Vec2 far_corner)
{
    int left = (int)corner.x, right = (int)ceilf(far_corner.x), bottom = (int)ceilf(far_corner.y);
    for (int y = (int)corner.y; y < bottom; y++) {
        for (int x = left; x < right; x++, loader->cells_searched++) {
            if (class_view(moves, cells_at(&loader->defs->map, x, y)) == CELL_FLOOR) {
                return true;
            }
        }
    }
    return false;
}

static void fail_no_floor(const Loader *loader, const Json *at, SimTypeId type)
{
    const SimDefs *defs = loader->defs;
    if (defs->terrain_count > 1) {
        json_fail(at, "there is no cell here that \"%s\" can enter: it moves by %s",
                  defs->types[type].name, sim_class_of(defs, type)->name);
    } else {
        json_fail(at, "there is no floor here: it is all wall, obstacle or void");
    }
}

/* Returns the corner, and gives the size. Both are cut down to the map. */
static Vec2 read_area(Loader *loader, Json *value, SimTypeId type, Vec2 *size)
{
    const MoveClass *moves = sim_class_of(loader->defs, type);
    double box[4] = {0};
    if (!json_numbers(value, "[x, y, width, height]", box, 4)) {
        return vec2(0, 0);
    }
    if (box[2] <= 0 || box[3] <= 0) {
        json_fail(value, "the width and height must be above zero");
    }
    float width = (float)loader->defs->map.width, height = (float)loader->defs->map.height;
    Vec2 corner = vec2(float_max((float)box[0], 0), float_max((float)box[1], 0));
    Vec2 far_corner = vec2(float_min((float)(box[0] + box[2]), width),
                           float_min((float)(box[1] + box[3]), height));
    *size = vec2_sub(far_corner, corner);
    if (size->x <= 0 || size->y <= 0) {
        json_fail(value, "this is outside the map, which is %g by %g", width, height);
    } else if (!has_floor(loader, moves, corner, far_corner) &&
               !loader_ground_may_open(loader, corner, far_corner)) {
        fail_no_floor(loader, value, type);
    } else if (loader->cells_searched > MAX_CELLS_SEARCHED) {
        json_fail(value, "the areas cover too many closed cells: the limit is %llu in all",
                  (unsigned long long)MAX_CELLS_SEARCHED);
    } else if (size->x < box[2] - 0.01 || size->y < box[3] - 0.01) {
        json_warn(value, "part of this is outside the map, which is %g by %g", width, height);
    }
    return corner;
}

Vec2 loader_spawn_place(Loader *loader, Json *entry, const SimSpawn *spawn, Vec2 *area)
{
    SimTypeId type = spawn->type;
    SimRouteId route = spawn->route;
    Json *at = json_get(entry, "at"), *box = area ? json_get(entry, "area") : NULL;
    Vec2 point = vec2(0, 0);
    if (at && box) {
        json_fail(box, "give \"at\" or \"area\", not both");
    } else if (box) {
        point = read_area(loader, box, type, area);
    } else if (at || route) {
        point = at ? loader_point(loader, at) : loader->defs->routes[route].points[0];
        loader_need_floor(loader, at ? at : json_get(entry, "route"), point, type);
    } else {
        json_fail_missing(entry, area ? "\"at\", \"area\" or \"route\"" : "\"at\" or \"route\"");
    }
    return point;
}

static SimSeat read_owner(const Loader *loader, const Json *value, SimTeamId team)
{
    const SimTeam *owners = &loader->defs->teams[team];
    if (owners->seats == 0) {
        json_fail(value, "team \"%s\" has no seats", owners->name);
    }
    return (SimSeat)json_int(value, 1, owners->seats, 0);
}

double cosine_of_degrees(double degrees)
{
    double angle = fmod(degrees, 360) * (3.14159265358979323846 / 180), sum = 1, term = 1;
    for (int n = 2; n <= 40; n += 2) {
        term *= -angle * angle / (n * (n - 1));
        sum += term;
    }
    return sum;
}

/* A direction, or degrees from +x toward +y. */
static Vec2 read_facing(Json *value)
{
    if (json_is(value, JSON_NUMBER)) {
        double degrees = json_number(value, -360, 360, 0);
        return vec2((float)cosine_of_degrees(degrees), (float)cosine_of_degrees(degrees - 90));
    }
    Vec2 facing = json_point(value, vec2(0, 0));
    if (vec2_equal(facing, vec2(0, 0))) {
        json_fail(value, "this is no direction: give one such as [1, 0], or degrees");
    }
    return facing;
}

const SimSpawnExtras *loader_spawn_extras(Loader *loader, Json *entry)
{
    Json *facing = json_get(entry, "facing"), *statuses = json_get(entry, "statuses");
    if (!facing && !statuses) {
        return NULL;
    }
    SimSpawnExtras extras = {read_facing(facing),
                             loader_list(loader, statuses, "status", &loader->language.statuses)};
    return loader_keep(loader, &extras, 1, sizeof extras);
}

SimSpawn loader_spawn(Loader *loader, Json *entry, Vec2 *area)
{
    SimSpawn spawn = {0};
    if (area) {
        *area = vec2(0, 0);
    }
    spawn.name = loader_give_name(loader, json_get(entry, "name"));
    spawn.type = loader_unit_type(loader, json_need(entry, "type"));
    spawn.team = loader_team(loader, json_need(entry, "team"), 0);
    loader->teams_of_type[spawn.type] |= sim_team_bit(spawn.team);
    spawn.route = loader_route(loader, json_get(entry, "route"));
    spawn.against = loader_team(loader, json_get(entry, "against"), SIM_NO_TEAM);
    spawn.owner = read_owner(loader, json_get(entry, "owner"), spawn.team);
    spawn.at = loader_spawn_place(loader, entry, &spawn, area);
    spawn.extras = loader_spawn_extras(loader, entry);
    return spawn;
}
