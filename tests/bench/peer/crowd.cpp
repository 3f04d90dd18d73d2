/* DetourCrowd in its cheapest mode: separation alone, with no avoidance or path optimisation. */
#include "mesh.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <memory>

struct PeerCrowd {
    dtCrowd agents;
};

namespace
{

/* DetourCrowd's own limit. It plans the rest of a longer path as the agent walks. */
constexpr int MAX_CORRIDOR = 255;

dtCrowdAgentParams agent_params()
{
    dtCrowdAgentParams params = {};
    params.radius = AGENT_RADIUS;
    params.height = AGENT_HEIGHT;
    params.maxAcceleration = 20;
    params.maxSpeed = 5;
    params.collisionQueryRange = 1.2f;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_SEPARATION;
    return params;
}

bool add_agent(dtCrowd &crowd, PeerMesh *mesh, Vec2 from, Vec2 goal)
{
    MeshPoint start = mesh_locate(mesh, from);
    MeshPoint end = mesh_locate(mesh, goal);
    int length = mesh_find_corridor(mesh, start, end);
    dtCrowdAgentParams params = agent_params();
    int index = length > 0 ? crowd.addAgent(start.at, &params) : -1;
    if (index < 0) {
        return false;
    }
    dtCrowdAgent *agent = crowd.getEditableAgent(index);
    agent->corridor.setCorridor(end.at, mesh->corridor.data(), std::min(length, MAX_CORRIDOR));
    agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    agent->targetRef = end.polygon;
    dtVcopy(agent->targetPos, end.at);
    return true;
}

} // namespace

PeerCrowd *peer_crowd_create(PeerMesh *mesh, const Vec2 *starts, const Vec2 *goals, uint32_t count,
                             Error *err)
{
    auto crowd = std::make_unique<PeerCrowd>();
    if (!crowd->agents.init(int(count), AGENT_RADIUS, &mesh->polygons)) {
        error_set(err, "DetourCrowd has no room for %u agents", count);
        return nullptr;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!add_agent(crowd->agents, mesh, starts[i], goals[i])) {
            error_set(err, "Detour finds no path from (%g, %g) to (%g, %g)", starts[i].x,
                      starts[i].y, goals[i].x, goals[i].y);
            return nullptr;
        }
    }
    return crowd.release();
}

void peer_crowd_destroy(PeerCrowd *crowd)
{
    delete crowd;
}

void peer_crowd_tick(PeerCrowd *crowd, float seconds)
{
    crowd->agents.update(seconds, nullptr);
}

void peer_crowd_positions(PeerCrowd *crowd, Vec2 *positions)
{
    for (int i = 0; i < crowd->agents.getAgentCount(); i++) {
        const float *at = crowd->agents.getAgent(i)->npos;
        positions[i] = vec2(at[0], at[2]);
    }
}
