/* The map as the client knows it, the fog over it, and where one may build. */
#include "economy.h"

#include "common/site.h"

#include <stdlib.h>

static void fog_free(FogMap *fog)
{
    free(fog->cells);
    free(fog->walls.words);
    *fog = (FogMap){0};
}

void client_map_free(MusterClient *client)
{
    fog_free(&client->fog);
    free(client->map.cells);
    free(client->terrain.cells);
    client->map = client->terrain = (CellMap){0};
}

/* After a rejoin the old cells stay until the new ones arrive, and so does what was explored. */
bool client_map_resize(MusterClient *client, int width, int height)
{
    if (width == client->map.width && height == client->map.height) {
        return true;
    }
    client_map_free(client);
    size_t count = (size_t)width * (size_t)height;
    Cell *cells = malloc(count);
    if (cells) {
        client->map = (CellMap){width, height, memset(cells, CELL_VOID, count)};
        client->map_revision++;
    }
    return cells != NULL;
}

bool client_map_add_terrain(MusterClient *client)
{
    const CellMap *map = &client->map;
    if (!client->terrain.cells && map->cells) {
        client->terrain =
            (CellMap){map->width, map->height, calloc((size_t)map->width, (size_t)map->height)};
    }
    return client->terrain.cells != NULL;
}

bool client_map_set_cell(MusterClient *client, int x, int y, Cell cell, uint32_t terrain)
{
    if (terrain && !client_map_add_terrain(client)) {
        return false;
    }
    FogMap *fog = &client->fog;
    if (cells_contain(&client->map, x, y)) {
        client->map.cells[y * client->map.width + x] = cell;
        if (client->terrain.cells) {
            client->terrain.cells[y * client->map.width + x] = (Cell)terrain;
        }
        client->map_revision++;
        if (fog->cells && plane_get(&fog->walls, x, y) != (cell == CELL_WALL)) {
            plane_flip(&fog->walls, x, y);
        }
    }
    return true;
}

const uint8_t *muster_cells(const MusterClient *client)
{
    return client->map.cells;
}

/* Fog */

static size_t plane_words(const BitPlane *plane)
{
    return (size_t)plane->columns * (size_t)plane->rows;
}

static bool fog_create(FogMap *fog, const CellMap *map)
{
    BitPlane plane = {.columns = (map->width + 63) / 64, .rows = map->height};
    *fog = (FogMap){
        .walls = plane, .no_walls = plane, .seen = plane, .fresh = plane, .walls_stale = true};
    fog->cells = calloc((size_t)map->width, (size_t)map->height);
    fog->walls.words = calloc(4 * plane_words(&plane), sizeof(uint64_t));
    if (!fog->cells || !fog->walls.words) {
        fog_free(fog);
        return false;
    }
    fog->seen.words = fog->walls.words + plane_words(&plane);
    fog->fresh.words = fog->seen.words + plane_words(&plane);
    fog->no_walls.words = fog->fresh.words + plane_words(&plane);
    return true;
}

static void find_walls(FogMap *fog, const CellMap *map)
{
    memset(fog->walls.words, 0, plane_words(&fog->walls) * sizeof(uint64_t));
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (map->cells[y * map->width + x] == CELL_WALL) {
                plane_flip(&fog->walls, x, y);
            }
        }
    }
    fog->walls_stale = false;
}

static void cast_sight(MusterClient *client, uint32_t friends)
{
    FogMap *fog = &client->fog;
    memset(fog->fresh.words, 0, plane_words(&fog->fresh) * sizeof(uint64_t));
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        MusterUnit unit;
        const Track *track = tracks_at(&client->tracks, row);
        if (client_show_unit(client, track, &unit) && friends >> unit.team & 1 &&
            !(unit.flags & MUSTER_UNIT_DEAD) &&
            cells_contain(&client->map, (int)unit.x, (int)unit.y)) {
            const UnitType *type = definitions_type(&client->definitions, unit.type);
            float sight = track_stats(&client->definitions, type, track).sight;
            sight_cast(type->info.flags & MUSTER_TYPE_FLYING ? &fog->no_walls : &fog->walls,
                       client->map.width, (int)unit.x, (int)unit.y, sight_span(sight), &fog->fresh);
        }
    }
}

/* Only the cells that came into sight or left it are touched. */
static void paint_changes(FogMap *fog, int width)
{
    for (int left = 0; left < width; left += 64) {
        for (int y = 0; y < fog->seen.rows; y++) {
            uint64_t fresh = *plane_word(&fog->fresh, left, y);
            uint64_t *seen = plane_word(&fog->seen, left, y);
            for (uint64_t changed = *seen ^ fresh; changed; changed &= changed - 1) {
                int bit = __builtin_ctzll(changed);
                fog->cells[y * width + left + bit] =
                    fresh >> bit & 1 ? MUSTER_IN_SIGHT : MUSTER_EXPLORED;
            }
            *seen = fresh;
        }
    }
}

const uint8_t *muster_fog(MusterClient *client)
{
    FogMap *fog = &client->fog;
    const MusterTeam *team = definitions_team(&client->definitions, client->setup.team);
    if (!(client->setup.flags & SETUP_FOG) || !team || !client->map.cells ||
        (!fog->cells && !fog_create(fog, &client->map))) {
        return NULL;
    }
    /* Before the walls are here, it would explore straight through them. */
    bool stale =
        fog->snapshot != client->timeline.number || fog->map_revision != client->map_revision;
    if (stale && client->session.loaded) {
        if (fog->walls_stale) {
            find_walls(fog, &client->map);
        }
        cast_sight(client, team->friends);
        paint_changes(fog, client->map.width);
        fog->snapshot = client->timeline.number;
        fog->map_revision = client->map_revision;
    }
    return fog->cells;
}

/* Building. The checks are in the server's order, so that the reason is the same. */

static bool is_on_lane(const Definitions *definitions, Site site)
{
    const MusterRoute *routes = LIST_ITEMS(&definitions->routes, MusterRoute);
    for (uint32_t i = 0; i < LIST_COUNT(&definitions->routes, MusterRoute); i++) {
        if (routes[i].is_lane &&
            site_meets_route(site, (const Vec2 *)routes[i].points, routes[i].point_count)) {
            return true;
        }
    }
    return false;
}

static bool is_hidden(MusterClient *client, Site site)
{
    const uint8_t *fog = muster_fog(client);
    for (int i = 0; fog && i < site.side * site.side; i++) {
        int x = site.x + i % site.side, y = site.y + i / site.side;
        if (fog[y * client->map.width + x] != MUSTER_IN_SIGHT) {
            return true;
        }
    }
    return false;
}

/* Units of the team `ignored` would be moved aside. */
static bool is_occupied(const MusterClient *client, Site site, uint32_t ignored)
{
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        const Track *track = tracks_at(&client->tracks, row);
        const UnitType *type = definitions_type(&client->definitions, track->type);
        const UnitSample *sample = track_newest(track);
        if (type && !type->info.footprint && !(type->info.flags & MUSTER_TYPE_FLYING) &&
            track->team != ignored && track->holders && !(sample->flags & UNIT_FLAG_DEAD) &&
            site_meets_body(site, sample->position, type->info.radius)) {
            return true;
        }
    }
    return false;
}

static uint32_t check_builder(const MusterClient *client, uint32_t type, bool by_workers)
{
    const MusterTeam *team = definitions_team(&client->definitions, client->setup.team);
    bool listed = client->setup.role == ROLE_DIRECTOR;
    for (uint32_t i = 0; team && i < team->build_count; i++) {
        listed |= team->builds[i] == type;
    }
    bool takes_time = definitions_type(&client->definitions, type)->economy.build_time;
    if (team && !by_workers && (takes_time || !listed)) {
        return takes_time ? MUSTER_REFUSED_NEEDS_BUILDER : MUSTER_REFUSED_FORBIDDEN;
    }
    MusterLack lack = {.size = sizeof lack, .refusal = listed ? 0 : MUSTER_REFUSED_FORBIDDEN};
    if (team) {
        muster_lack(client, type, &lack);
    }
    return lack.refusal;
}

static bool suits(const MusterClient *client, Site site, const MoveClass *moves)
{
    for (int i = 0; i < site.side * site.side; i++) {
        if (!class_stands_on(
                moves, client_true_cell(client, site.x + i % site.side, site.y + i / site.side))) {
            return false;
        }
    }
    return true;
}

static bool builders_can_stand_by(const MusterClient *client, Site site, uint32_t classes)
{
    for (; classes; classes &= classes - 1) {
        const MoveClass *moves = &client->definitions.classes[__builtin_ctz(classes)];
        for (int i = 0; i < 4 * site.side; i++) {
            if (moves->flies || suits(client, site_neighbour(site, i), moves)) {
                return true;
            }
        }
    }
    return false;
}

/* `builders` has a bit for each of their classes. */
static uint32_t check_site(MusterClient *client, Site site, const UnitType *type, uint32_t builders)
{
    if (is_on_lane(&client->definitions, site)) {
        return MUSTER_REFUSED_ON_ROUTE;
    }
    if (!suits(client, site, &client->definitions.classes[type->info.moves])) {
        return MUSTER_REFUSED_BLOCKED;
    }
    if (is_hidden(client, site)) {
        return MUSTER_REFUSED_UNSEEN;
    }
    if (is_occupied(client, site, builders ? client->setup.team : MUSTER_NO_TEAM)) {
        return MUSTER_REFUSED_BLOCKED;
    }
    return type->economy.build_time && !builders_can_stand_by(client, site, builders)
               ? MUSTER_REFUSED_NEEDS_BUILDER
               : MUSTER_ACCEPTED;
}

int32_t muster_can_build(MusterClient *client, uint32_t type, float x, float y, MusterSite *site)
{
    const UnitType *building = definitions_type(&client->definitions, type);
    MusterSite ours = {.refusal = MUSTER_REFUSED_INVALID};
    if (building && building->info.footprint && vec2_is_finite(vec2(x, y))) {
        Site place = site_at(vec2(x, y), (int)building->info.footprint);
        uint32_t builders = client_builder_classes(client, client->setup.team, type);
        uint32_t refusal = check_builder(client, type, builders != 0);
        ours = (MusterSite){.x = place.x,
                            .y = place.y,
                            .side = (uint32_t)place.side,
                            .refusal =
                                refusal ? refusal : check_site(client, place, building, builders)};
    }
    copy_out(site, &ours, sizeof ours);
    return ours.refusal == MUSTER_ACCEPTED;
}
