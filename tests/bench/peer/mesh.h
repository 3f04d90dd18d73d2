/* What the peer's crowd and its path queries share. Detour's y is up, so our y is its z. */
#pragma once

#include "peer.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <vector>

constexpr float AGENT_RADIUS = 0.4f;
constexpr float AGENT_HEIGHT = 2;
constexpr int MAX_PATH_POLYGONS = 16384;

struct PeerMesh {
    dtNavMesh polygons;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_PATH_POLYGONS);
    std::vector<float> corners = std::vector<float>(3 * size_t{MAX_PATH_POLYGONS});
};

struct MeshPoint {
    dtPolyRef polygon; /* zero if the mesh is nowhere near */
    float at[3];
};

MeshPoint mesh_locate(const PeerMesh *mesh, Vec2 point);

/* Fills mesh->corridor and returns its length, which is zero unless it reaches the goal. */
int mesh_find_corridor(PeerMesh *mesh, const MeshPoint &from, const MeshPoint &goal);
