/* From the end of a swing to the hits that it causes: contact, flight and splash. */
#include "world.h"

/* However slow a projectile is, it lands in the end. */
static const float LONGEST_FLIGHT = 1e6f;

Mark mark_of_unit(const SimWorld *world, SimSlot slot)
{
    const Body *body = &world->bodies[slot];
    uint8_t side = unit_type(world, slot)->economy.footprint;
    return (Mark){.at = body->position,
                  .slot = slot,
                  .radius = side ? (float)side / 2 : body->radius,
                  .square = side > 0};
}

Mark mark_of_cell(Vec2 centre)
{
    return (Mark){.at = centre, .radius = 0.5f, .square = true};
}

float mark_touch_distance(const Mark *mark, Vec2 from, float distance, float radius)
{
    float to_edge = mark->radius;
    if (mark->square) {
        Vec2 outside = vec2(float_max(fabsf(from.x - mark->at.x) - mark->radius, 0),
                            float_max(fabsf(from.y - mark->at.y) - mark->radius, 0));
        to_edge = distance - vec2_length(outside);
    }
    return to_edge + radius + CROWD_TOUCHING_GAP;
}

bool combat_can_see(const SimWorld *world, Vec2 from, Vec2 to, float distance)
{
    return grid_open_radius(&world->grid, from) > distance || grid_can_see(&world->grid, from, to);
}

static void add_hit(Outbox *outbox, const Shot *shot, SimSlot victim, Vec2 from)
{
    ARRAY_PUSH(&outbox->hits, (Hit){.victim = victim,
                                    .by = shot->by,
                                    .damage = shot->damage,
                                    .team = shot->team,
                                    .from = from});
}

typedef struct Blast {
    const SimWorld *world;
    Outbox *outbox;
    const Shot *shot;
    SimSlot struck; /* has had its hit already */
} Blast;

static float catch_in_blast(void *context, SimSlot slot, float distance_squared, float limit)
{
    const Blast *blast = context;
    const SimWorld *world = blast->world;
    const Shot *shot = blast->shot;
    if (slot != blast->struck && world->units[slot].ref != shot->by &&
        combat_can_see(world, shot->to, world->bodies[slot].position, sqrtf(distance_squared))) {
        add_hit(blast->outbox, shot, slot, shot->to);
    }
    return limit;
}

static void land(const SimWorld *world, Outbox *outbox, const Shot *shot, SimSlot struck)
{
    if (struck) {
        add_hit(outbox, shot, struck, shot->from);
    }
    if (!shot->target) {
        uint32_t cell = (uint32_t)((int)shot->to.y * world->grid.map.width + (int)shot->to.x);
        ARRAY_PUSH(&outbox->deeds,
                   (Deed){.kind = DEED_HIT_CELL, .subject = cell, .amount = shot->damage});
    }
    if (shot->splash > 0) {
        SimTeamMask teams = shot->friendly_fire ? ~(SimTeamMask)0 : team_enemies(world, shot->team);
        Blast blast = {world, outbox, shot, struck};
        crowd_search(world, (CrowdSearch){shot->to, shot->splash, teams}, catch_in_blast, &blast);
    }
}

void combat_discharge(const SimWorld *world, Outbox *outbox, SimSlot slot, const Mark *mark)
{
    const SimWeapon *weapon = &unit_type(world, slot)->behaviour.weapon;
    Shot shot = {
        .by = world->units[slot].ref,
        .target = world->units[mark->slot].ref,
        .from = world->bodies[slot].position,
        .to = mark->at,
        .damage = weapon->damage,
        .splash = weapon->splash,
        .team = world->units[slot].team,
        .friendly_fire = weapon->friendly_fire,
        .homing = weapon->homing,
    };
    if (weapon->projectile_speed == 0) {
        land(world, outbox, &shot, mark->slot);
        return;
    }
    float flight = vec2_distance(shot.from, shot.to) / weapon->projectile_speed;
    SimEvent event = world_unit_event(world, SIM_EVENT_SHOT, slot);
    event.other = unit_id(world, shot.target);
    event.amount = (int32_t)float_clamp(flight + 0.5f, 1, LONGEST_FLIGHT);
    shot.lands_at = world->tick + (uint32_t)event.amount;
    ARRAY_PUSH(&outbox->events, event);
    ARRAY_PUSH(&outbox->shots, shot);
}

static bool covers(const Mark *mark, Vec2 point)
{
    float distance = vec2_distance(mark->at, point);
    return distance <= mark_touch_distance(mark, point, distance, 0);
}

static void finish_flight(const SimWorld *world, Outbox *outbox, Shot shot)
{
    SimSlot struck = unit_if_alive(world, shot.target);
    if (struck) {
        Mark mark = mark_of_unit(world, struck);
        shot.to = shot.homing ? mark.at : shot.to;
        struck = covers(&mark, shot.to) ? struck : 0;
    }
    uint32_t hits_before = outbox->hits.count;
    if (grid_can_see(&world->grid, shot.from, shot.to)) {
        land(world, outbox, &shot, struck);
    }
    if (shot.target && outbox->hits.count == hits_before) {
        ARRAY_PUSH(&outbox->events, (SimEvent){.tick = world->tick,
                                               .kind = SIM_EVENT_MISS,
                                               .team = shot.team,
                                               .unit = unit_id(world, shot.by),
                                               .at = shot.from});
    }
}

void combat_land_shots(SimWorld *world, Outbox *outbox)
{
    Combat *combat = &world->combat;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < combat->shots.count; i++) {
        if (combat->shots.items[i].lands_at > world->tick) {
            combat->shots.items[kept++] = combat->shots.items[i];
        } else {
            finish_flight(world, outbox, combat->shots.items[i]);
        }
    }
    combat->shots.count = kept;
}
