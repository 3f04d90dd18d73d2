/* Counted afresh in each tick that needs them, so there is nothing to save or to keep in step. */
#include "thinker.h"

static void count_damage(Brains *brains, UnitRef target, int64_t damage)
{
    brains->claims[unit_if_alive(brains->core, target)].damage += damage;
}

void claims_count_unit(Brains *brains, SimSlot slot, int sign)
{
    UnitRef target = brains->targets[slot];
    brains->claims[unit_if_alive(brains->core, target)].attackers += (uint32_t)sign;
    if (target && fighter_is_swinging(&brains->combat->fighters[slot])) {
        count_damage(brains, target, sign * unit_stats(brains->stats, slot)->weapon.damage);
    }
}

static void count_shots(Brains *brains, const Shot *shots, uint32_t count, SimTeamMask teams)
{
    for (uint32_t i = 0; i < count; i++) {
        if (teams & sim_team_bit(shots[i].by.team)) {
            count_damage(brains, shots[i].target, shots[i].damage);
        }
    }
}

void claims_count_buffer(Brains *brains, const IntentBuffer *buffer, uint32_t first_hit,
                         SimTeamMask teams)
{
    count_shots(brains, buffer->shots.items, buffer->shots.count, teams);
    for (uint32_t i = first_hit; i < buffer->hits.count; i++) {
        const Hit *hit = &buffer->hits.items[i];
        if (teams & sim_team_bit(hit->by.team)) {
            brains->claims[hit->victim].damage += hit->damage;
        }
    }
}

void claims_tally(Brains *brains, SimTeamId team)
{
    SimTeamMask friends = brains->defs->teams[team].friends;
    if (brains->claim_capacity < brains->core->slot_end) {
        brains->claims = memory_grow(brains->claims, &brains->claim_capacity,
                                     brains->core->slot_end, sizeof(Claim));
    }
    memset(brains->claims, 0, brains->core->slot_end * sizeof(Claim));
    for (SimSlot slot = 1; slot < brains->core->slot_end; slot++) {
        if (brains->targets[slot] && (friends & sim_team_bit(brains->core->units[slot].team))) {
            claims_count_unit(brains, slot, 1);
        }
    }
    count_shots(brains, brains->combat->shots.items, brains->combat->shots.count, friends);
    for (uint32_t i = 0; i < brains->core->buffers.count; i++) {
        claims_count_buffer(brains, &brains->core->buffers.items[i], 0, friends);
    }
}
