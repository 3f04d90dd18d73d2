#include "mesh.h"

#include <DetourCommon.h>

MeshPoint mesh_locate(const PeerMesh *mesh, Vec2 point)
{
    const float centre[3] = {point.x, 0, point.y};
    const float reach[3] = {1, 1, 1};
    MeshPoint found = {};
    mesh->query.findNearestPoly(centre, reach, &mesh->filter, &found.polygon, found.at);
    return found;
}

int mesh_find_corridor(PeerMesh *mesh, const MeshPoint &from, const MeshPoint &goal)
{
    int count = 0;
    mesh->query.findPath(from.polygon, goal.polygon, from.at, goal.at, &mesh->filter,
                         mesh->corridor.data(), &count, MAX_PATH_POLYGONS);
    return count > 0 && mesh->corridor[count - 1] == goal.polygon ? count : 0;
}

float peer_path_length(PeerMesh *mesh, Vec2 from, Vec2 goal)
{
    MeshPoint start = mesh_locate(mesh, from);
    MeshPoint end = mesh_locate(mesh, goal);
    int polygon_count = mesh_find_corridor(mesh, start, end);
    if (polygon_count == 0) {
        return -1;
    }
    float *corners = mesh->corners.data();
    int corner_count = 0;
    mesh->query.findStraightPath(start.at, end.at, mesh->corridor.data(), polygon_count, corners,
                                 nullptr, nullptr, &corner_count, MAX_PATH_POLYGONS);
    float length = 0;
    for (int corner = 1; corner < corner_count; corner++) {
        length += dtVdist2D(&corners[3 * (corner - 1)], &corners[3 * corner]);
    }
    return length;
}
