/*
 * Counted afresh in each tick that needs them, so there is nothing to save or to keep in step. A
 * task sees the shared count and its own changes; those of other tasks join after the pass.
 */
#include "thinker.h"

typedef struct ClaimChange {
    SimSlot slot;
    Claim by;
} ClaimChange;

static void add(Claim *claim, Claim by)
{
    claim->attackers += by.attackers;
    claim->damage += by.damage;
}

/* `worker` is NULL for the shared count. */
static void change(Brains *brains, ThinkWorker *worker, SimSlot slot, Claim by)
{
    add(worker ? &worker->claims.items[slot] : &brains->claims.items[slot], by);
    if (worker) {
        ARRAY_PUSH(&worker->claim_changes, (ClaimChange){slot, by});
    }
}

void claims_count_unit(Brains *brains, ThinkWorker *worker, SimSlot slot, int sign)
{
    if (brains->targets[slot]) {
        bool swings = fighter_is_swinging(&brains->combat->fighters[slot]);
        int64_t damage = swings ? unit_stats(brains->stats, slot)->weapon.damage : 0;
        change(brains, worker, unit_if_alive(brains->core, brains->targets[slot]),
               (Claim){(uint32_t)sign, sign * damage});
    }
}

static void count_shot(Brains *brains, ThinkWorker *worker, const Shot *shot, SimTeamMask teams)
{
    if (teams & sim_team_bit(shot->by.team)) {
        change(brains, worker, unit_if_alive(brains->core, shot->target),
               (Claim){.damage = shot->damage});
    }
}

void claims_count_buffer(Brains *brains, ThinkWorker *worker, const IntentBuffer *buffer,
                         BufferMark from, SimTeamMask teams)
{
    for (uint32_t i = from.shots; i < buffer->shots.count; i++) {
        count_shot(brains, worker, &buffer->shots.items[i], teams);
    }
    for (uint32_t i = from.hits; i < buffer->hits.count; i++) {
        const Hit *hit = &buffer->hits.items[i];
        if (teams & sim_team_bit(hit->by.team)) {
            change(brains, worker, hit->victim, (Claim){.damage = hit->damage});
        }
    }
}

/* The rows that it adds are zero, as are the others between tasks. */
static void extend(ClaimList *claims, SimSlot end)
{
    if (claims->count < end) {
        ARRAY_RESERVE(claims, end);
        memset(claims->items + claims->count, 0, (end - claims->count) * sizeof(Claim));
        claims->count = end;
    }
}

void claims_tally(Brains *brains, SimTeamId team)
{
    const Core *core = brains->core;
    SimTeamMask friends = brains->defs->teams[team].friends;
    brains->claims.count = 0;
    extend(&brains->claims, core->slot_end);
    for (uint32_t i = 0; i < brains->workers.count; i++) {
        extend(&brains->workers.items[i].claims, core->slot_end);
    }
    for (SimSlot slot = 1; slot < core->slot_end; slot++) {
        if (brains->targets[slot] && (friends & sim_team_bit(core->units[slot].team))) {
            claims_count_unit(brains, NULL, slot, 1);
        }
    }
    for (uint32_t i = 0; i < brains->combat->shots.count; i++) {
        count_shot(brains, NULL, &brains->combat->shots.items[i], friends);
    }
    for (uint32_t i = 0; i < core->buffers.count; i++) {
        claims_count_buffer(brains, NULL, &core->buffers.items[i], (BufferMark){0}, friends);
    }
}

void claims_end_task(ThinkWorker *worker)
{
    for (; worker->changes_hidden < worker->claim_changes.count; worker->changes_hidden++) {
        worker->claims.items[worker->claim_changes.items[worker->changes_hidden].slot] = (Claim){0};
    }
}

void claims_end_pass(Brains *brains)
{
    for (uint32_t w = 0; w < brains->workers.count; w++) {
        ThinkWorker *worker = &brains->workers.items[w];
        for (uint32_t i = 0; i < worker->claim_changes.count; i++) {
            const ClaimChange *made = &worker->claim_changes.items[i];
            add(&brains->claims.items[made->slot], made->by);
        }
        worker->claim_changes.count = worker->changes_hidden = 0;
    }
}
