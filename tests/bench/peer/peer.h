/* Recast, Detour and DetourCrowd over our grid, set up to be as fast as they can be. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "common/cells.h"
#include "common/error.h"

typedef struct PeerMesh PeerMesh;
typedef struct PeerCrowd PeerCrowd;

/* A navigation mesh for bodies of radius 0.4. */
PeerMesh *peer_mesh_create(const CellMap *map, Error *err);
void peer_mesh_destroy(PeerMesh *mesh);

/* Each terrain is an area of the mesh. This gives them costs, from a speed for each. */
void peer_mesh_set_speeds(PeerMesh *mesh, const float speeds[CELL_MAX_TERRAINS]);

/* The length of the straightened path, or -1 if none reaches the goal. */
float peer_path_length(PeerMesh *mesh, Vec2 from, Vec2 goal);

/* Agents of speed 5 that are handed their paths here, so that no tick pays for one. */
PeerCrowd *peer_crowd_create(PeerMesh *mesh, const Vec2 *starts, const Vec2 *goals, uint32_t count,
                             Error *err);
void peer_crowd_destroy(PeerCrowd *crowd);

void peer_crowd_tick(PeerCrowd *crowd, float seconds);
void peer_crowd_positions(PeerCrowd *crowd, Vec2 *positions);

#ifdef __cplusplus
}
#endif
