/* From the end of a swing to the hits that it causes: contact, flight and splash. */
#include "combat/combat.h"

/* However slow a projectile is, it lands in the end. */
static const float LONGEST_FLIGHT = 1e6f;

Hitbox hitbox_of_cell(Vec2 centre)
{
    return (Hitbox){.at = centre, .radius = 0.5f, .square = true};
}

float hitbox_touch_distance(const Hitbox *hitbox, Vec2 from, float distance, float radius)
{
    float to_edge = hitbox->radius;
    if (hitbox->square) {
        Vec2 outside = vec2(float_max(fabsf(from.x - hitbox->at.x) - hitbox->radius, 0),
                            float_max(fabsf(from.y - hitbox->at.y) - hitbox->radius, 0));
        to_edge = distance - vec2_length(outside);
    }
    return to_edge + radius + CROWD_TOUCHING_GAP;
}

/* A live reload may have taken a further one away since it fired. */
static const SimWeapon *weapon_of(const Combat *combat, const Shot *shot)
{
    const SimBehaviour *behaviour = &combat->core->defs->types[shot->by.type].behaviour;
    return shot->weapon && shot->weapon <= behaviour->weapons.count
               ? &behaviour->weapons.items[shot->weapon - 1]
               : &behaviour->weapon;
}

static void add_hit(const Combat *combat, IntentBuffer *buffer, const Shot *shot, SimSlot victim,
                    Vec2 from)
{
    ARRAY_PUSH(&buffer->hits, (Hit){victim, shot->by, shot->damage, from,
                                    weapon_of(combat, shot)->kind, .by_weapon = true});
}

static bool can_be_struck(const Combat *combat, const Shot *shot, SimSlot slot)
{
    const SimFilter *targets = weapon_of(combat, shot)->targets;
    if (unit_has_tag(combat->stats, slot, SIM_TAG_UNTARGETABLE)) {
        return false;
    }
    if (!targets) {
        return true;
    }
    RuleContext context = context_of((Party){shot->by, .at = shot->from}, NOBODY);
    return filter_meets_unit(combat->crowd, targets, &context, slot);
}

typedef struct Blast {
    const Combat *combat;
    IntentBuffer *buffer;
    const Shot *shot;
    SimSlot struck; /* has had its hit already */
} Blast;

static float catch_in_blast(void *context, SimSlot slot, float distance_squared, float limit)
{
    const Blast *blast = context;
    const Combat *combat = blast->combat;
    const Shot *shot = blast->shot;
    const Body *body = &combat->crowd->bodies[slot];
    if (slot != blast->struck && combat->core->units[slot].ref != shot->by.ref &&
        can_be_struck(combat, shot, slot) &&
        (body_flies(combat->crowd, body) ||
         grid_in_view(&combat->terrain->grid, shot->to, body->position, sqrtf(distance_squared)))) {
        add_hit(combat, blast->buffer, shot, slot, shot->to);
    }
    return limit;
}

static void land(const Combat *combat, IntentBuffer *buffer, const Shot *shot, SimSlot struck)
{
    if (struck) {
        add_hit(combat, buffer, shot, struck, shot->from);
    }
    if (!shot->target) {
        uint32_t cell =
            (uint32_t)((int)shot->to.y * combat->terrain->grid.map.width + (int)shot->to.x);
        ARRAY_PUSH(&buffer->intents,
                   (Intent){.kind = INTENT_HIT_CELL, .subject = cell, .amount = shot->damage});
    }
    if (shot->splash > 0) {
        SimTeamMask teams =
            shot->friendly_fire ? ~(SimTeamMask)0 : team_enemies(combat->core, shot->by.team);
        Blast blast = {combat, buffer, shot, struck};
        crowd_search(combat->crowd, (CrowdSearch){shot->to, shot->splash, teams}, catch_in_blast,
                     &blast);
    }
}

void combat_discharge(const Combat *combat, IntentBuffer *buffer, SimSlot slot,
                      const Hitbox *hitbox, uint32_t number, uint32_t delay)
{
    const UnitStats *stats = unit_stats(combat->stats, slot);
    const SimWeapon weapon = number ? stats_weapon(combat->stats, stats, number) : stats->weapon;
    Shot shot = {
        .by = unit_source(combat->core, slot),
        .target = combat->core->units[hitbox->slot].ref,
        .from = combat->crowd->bodies[slot].position,
        .to = hitbox->at,
        .damage = weapon.damage,
        .splash = weapon.splash,
        .weapon = (uint8_t)number,
        .friendly_fire = weapon.friendly_fire,
        .homing = weapon.homing,
        .over_walls = hitbox->flies || body_flies(combat->crowd, &combat->crowd->bodies[slot]),
    };
    if (weapon.projectile_speed == 0 && delay == 0) {
        land(combat, buffer, &shot, hitbox->slot);
        return;
    }
    float flight =
        (float)delay +
        (weapon.projectile_speed ? vec2_distance(shot.from, shot.to) / weapon.projectile_speed : 0);
    SimEvent event = unit_event(combat->crowd, SIM_EVENT_SHOT, slot);
    event.other = unit_id(combat->core, shot.target);
    event.amount = (int32_t)float_clamp(flight + 0.5f, 1, LONGEST_FLIGHT);
    shot.lands_at = combat->core->tick + (uint32_t)event.amount;
    ARRAY_PUSH(&buffer->events, event);
    ARRAY_PUSH(&buffer->shots, shot);
}

static bool covers(const Hitbox *hitbox, Vec2 point)
{
    float distance = vec2_distance(hitbox->at, point);
    return distance <= hitbox_touch_distance(hitbox, point, distance, 0);
}

static void finish_flight(const Combat *combat, IntentBuffer *buffer, Shot shot)
{
    SimSlot struck = unit_if_alive(combat->core, shot.target);
    struck = unit_has_tag(combat->stats, struck, SIM_TAG_UNTARGETABLE) ? 0 : struck;
    if (struck) {
        Hitbox hitbox = hitbox_of_unit(combat, struck);
        shot.to = shot.homing ? hitbox.at : shot.to;
        struck = covers(&hitbox, shot.to) ? struck : 0;
    }
    uint32_t hits_before = buffer->hits.count;
    if (shot.over_walls || grid_can_see(&combat->terrain->grid, shot.from, shot.to)) {
        land(combat, buffer, &shot, struck);
    }
    if (shot.target && buffer->hits.count == hits_before) {
        ARRAY_PUSH(&buffer->events, (SimEvent){.tick = combat->core->tick,
                                               .kind = SIM_EVENT_MISS,
                                               .team = shot.by.team,
                                               .unit = unit_id(combat->core, shot.by.ref),
                                               .at = shot.from});
    }
}

void combat_land_shots(Combat *combat)
{
    intents_prepare(combat->core, SERIAL_BUFFER + 1);
    IntentBuffer *buffer = &combat->core->buffers.items[SERIAL_BUFFER];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < combat->shots.count; i++) {
        if (combat->shots.items[i].lands_at > combat->core->tick) {
            combat->shots.items[kept++] = combat->shots.items[i];
        } else {
            finish_flight(combat, buffer, combat->shots.items[i]);
        }
    }
    combat->shots.count = kept;
    combat_collect(combat, buffer);
}
