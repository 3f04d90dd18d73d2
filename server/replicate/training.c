/* Training queues and rally points. They change seldom, so they go reliably, and only to their
 * team. */
#include "viewer.h"

#include "common/hash.h"
#include "sim/standing.h"

/* Leaves the message in replicator->messages. */
static SimSlot describe(Replicator *replicator, const SimWorld *world, uint32_t index,
                        SimTeamId *team)
{
    SimTrainingView view;
    SimUnitView unit;
    SimSlot slot = sim_trainer_view(world, index, &view);
    if (!sim_unit_view(world, slot, &unit)) {
        return 0;
    }
    Training training = {.unit = unit.id,
                         .started = view.count ? view.started : 0,
                         .count = view.count,
                         .has_rally = view.has_rally,
                         .rally = view.has_rally ? view.rally : vec2(0, 0)};
    for (uint32_t i = 0; i < view.count; i++) {
        training.queue[i] = view.queue[i];
    }
    replicator->messages.size = 0;
    training_write(&replicator->messages, &training);
    *team = unit.team;
    return slot;
}

static void post_if_entitled(Viewer *viewer, SimTeamId team)
{
    if (viewer->seat.team == team || viewer->seat.team == SIM_NO_TEAM) {
        viewer_post(viewer, &viewer->replicator->messages);
    }
}

void training_post_all(Viewer *viewer, const SimWorld *world)
{
    for (uint32_t index = 0; index < sim_trainer_count(world); index++) {
        SimTeamId team;
        if (describe(viewer->replicator, world, index, &team)) {
            post_if_entitled(viewer, team);
        }
    }
}

static bool note_change(Replicator *replicator, SimSlot slot)
{
    while (replicator->training_hashes.count <= slot) {
        ARRAY_PUSH(&replicator->training_hashes, 0);
    }
    uint64_t old = replicator->training_hashes.items[slot];
    replicator->training_hashes.items[slot] =
        hash_bytes(0, replicator->messages.data, replicator->messages.size);
    return replicator->training_hashes.items[slot] != old;
}

void training_post_changes(Replicator *replicator, const SimWorld *world)
{
    for (uint32_t index = 0; index < sim_trainer_count(world); index++) {
        SimTeamId team;
        SimSlot slot = describe(replicator, world, index, &team);
        if (!slot || !note_change(replicator, slot)) {
            continue;
        }
        for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
            if (viewer->has_setup) {
                post_if_entitled(viewer, team);
            }
        }
    }
}
