/* Counted afresh in each tick that needs them, so there is nothing to save or to keep in step. */
#include "brain/mind.h"

#include <string.h>

static void count_damage(SimWorld *world, UnitRef target, int64_t damage)
{
    world->brains.claims[unit_if_alive(world, target)].damage += damage;
}

void claims_count_unit(SimWorld *world, SimSlot slot, int sign)
{
    UnitRef target = world->brains.targets[slot];
    world->brains.claims[unit_if_alive(world, target)].attackers += (uint32_t)sign;
    if (target && mind_is(&world->brains.minds[slot], MIND_SWINGING)) {
        count_damage(world, target, sign * unit_type(world, slot)->behaviour.weapon.damage);
    }
}

static void count_shots(SimWorld *world, const Shot *shots, uint32_t count, SimTeamMask teams)
{
    for (uint32_t i = 0; i < count; i++) {
        if (teams & sim_team_bit(shots[i].team)) {
            count_damage(world, shots[i].target, shots[i].damage);
        }
    }
}

void claims_count_outbox(SimWorld *world, const Outbox *outbox, uint32_t first_hit,
                         SimTeamMask teams)
{
    count_shots(world, outbox->shots.items, outbox->shots.count, teams);
    for (uint32_t i = first_hit; i < outbox->hits.count; i++) {
        const Hit *hit = &outbox->hits.items[i];
        if (teams & sim_team_bit(hit->team)) {
            world->brains.claims[hit->victim].damage += hit->damage;
        }
    }
}

void claims_tally(SimWorld *world, SimTeamId team)
{
    Brains *brains = &world->brains;
    SimTeamMask friends = world->defs->teams[team].friends;
    if (brains->claim_capacity < world->roster.end) {
        brains->claims =
            memory_grow(brains->claims, &brains->claim_capacity, world->roster.end, sizeof(Claim));
    }
    memset(brains->claims, 0, world->roster.end * sizeof(Claim));
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (brains->targets[slot] && (friends & sim_team_bit(world->units[slot].team))) {
            claims_count_unit(world, slot, 1);
        }
    }
    count_shots(world, world->combat.shots.items, world->combat.shots.count, friends);
    for (uint32_t i = 0; i < world->combat.outboxes.count; i++) {
        claims_count_outbox(world, &world->combat.outboxes.items[i], 0, friends);
    }
}
