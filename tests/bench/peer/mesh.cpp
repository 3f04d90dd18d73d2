/* Recast's usual tiled pipeline, fed with voxels straight from the cells. */
#include "mesh.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>

namespace
{

constexpr int VOXELS_A_CELL = 5;
constexpr float VOXEL = 1.0f / VOXELS_A_CELL;
constexpr int ERODED_VOXELS = 2;
constexpr int BORDER_VOXELS = VOXELS_A_CELL;
constexpr int HEIGHT_VOXELS = 10;
constexpr int TILE_CELLS = 32;
constexpr int OPEN_FIELD_TILE_CELLS = 256;
constexpr int MERGED_REGION_VOXELS = 400;
constexpr float CONTOUR_ERROR_VOXELS = 1.3f;
constexpr int REFERENCE_BITS = 22; /* shared between a tile's number and a polygon's */
constexpr int SEARCH_NODES = 65535;

template <typename Part> using Owned = std::unique_ptr<Part, void (*)(Part *)>;

struct Tile {
    int column, row, cells;
};

bool fill_voxels(rcContext *context, const CellMap *map, Tile tile, rcHeightfield &field)
{
    int side = tile.cells * VOXELS_A_CELL + 2 * BORDER_VOXELS;
    int left = tile.column * tile.cells - BORDER_VOXELS / VOXELS_A_CELL;
    int top = tile.row * tile.cells - BORDER_VOXELS / VOXELS_A_CELL;
    const float low[3] = {float(left), -VOXEL, float(top)};
    const float high[3] = {low[0] + side * VOXEL, AGENT_HEIGHT, low[2] + side * VOXEL};
    if (!rcCreateHeightfield(context, field, side, side, low, high, VOXEL, VOXEL)) {
        return false;
    }
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Cell cell = cells_at(map, left + x / VOXELS_A_CELL, top + y / VOXELS_A_CELL);
            unsigned char area = RC_WALKABLE_AREA - cell_terrain(cell);
            if (cell_kind(cell) == CELL_FLOOR && !rcAddSpan(context, field, x, y, 0, 1, area, 1)) {
                return false;
            }
        }
    }
    return true;
}

bool build_polygons(const CellMap *map, Tile tile, rcPolyMesh &polygons)
{
    rcContext context(false);
    Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> ground(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    return fill_voxels(&context, map, tile, *field) &&
           rcBuildCompactHeightfield(&context, HEIGHT_VOXELS, 1, *field, *ground) &&
           rcErodeWalkableArea(&context, ERODED_VOXELS, *ground) &&
           rcBuildDistanceField(&context, *ground) &&
           rcBuildRegions(&context, *ground, BORDER_VOXELS, 0, MERGED_REGION_VOXELS) &&
           rcBuildContours(&context, *ground, CONTOUR_ERROR_VOXELS, 0, *contours) &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons);
}

dtNavMeshCreateParams describe_tile(const rcPolyMesh &polygons, Tile tile)
{
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = polygons.flags;
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.tileX = tile.column;
    params.tileY = tile.row;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.walkableHeight = AGENT_HEIGHT;
    params.walkableRadius = AGENT_RADIUS;
    params.walkableClimb = params.cs = params.ch = VOXEL;
    params.buildBvTree = true;
    return params;
}

bool add_tile(dtNavMesh &mesh, const CellMap *map, Tile tile)
{
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!build_polygons(map, tile, *polygons)) {
        return false;
    }
    if (polygons->npolys == 0) {
        return true;
    }
    std::fill_n(polygons->flags, polygons->npolys, 1); /* the filter passes no unflagged polygon */
    dtNavMeshCreateParams params = describe_tile(*polygons, tile);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

bool add_tiles(dtNavMesh &mesh, const CellMap *map)
{
    bool open = std::all_of(map->cells, map->cells + map->width * map->height,
                            [](Cell cell) { return cell == CELL_FLOOR; });
    int cells = open ? OPEN_FIELD_TILE_CELLS : TILE_CELLS;
    int columns = (map->width + cells - 1) / cells;
    int rows = (map->height + cells - 1) / cells;

    dtNavMeshParams params = {};
    params.tileWidth = params.tileHeight = float(cells);
    params.maxTiles = 1;
    while (params.maxTiles < columns * rows) {
        params.maxTiles *= 2;
    }
    params.maxPolys = (1 << REFERENCE_BITS) / params.maxTiles;

    bool built = dtStatusSucceed(mesh.init(&params));
    for (int index = 0; built && index < columns * rows; index++) {
        built = add_tile(mesh, map, {index % columns, index / columns, cells});
    }
    return built;
}

} // namespace

PeerMesh *peer_mesh_create(const CellMap *map, Error *err)
{
    auto mesh = std::make_unique<PeerMesh>();
    if (!add_tiles(mesh->polygons, map) ||
        dtStatusFailed(mesh->query.init(&mesh->polygons, SEARCH_NODES))) {
        error_set(err, "Recast could not make a mesh of %d by %d cells", map->width, map->height);
        return nullptr;
    }
    return mesh.release();
}

/* Detour's estimate takes the least cost to be one. */
void peer_mesh_set_speeds(PeerMesh *mesh, const float speeds[CELL_MAX_TERRAINS])
{
    float most = *std::max_element(speeds, speeds + CELL_MAX_TERRAINS);
    for (int terrain = 0; terrain < CELL_MAX_TERRAINS && speeds[terrain] > 0; terrain++) {
        mesh->filter.setAreaCost(RC_WALKABLE_AREA - terrain, most / speeds[terrain]);
    }
}

void peer_mesh_destroy(PeerMesh *mesh)
{
    delete mesh;
}
