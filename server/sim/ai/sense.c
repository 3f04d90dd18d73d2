/* What a unit can tell about something: how far it is, and whether it can hit it or get at it. */
#include "thinker.h"

static bool weapon_takes(const Thinker *self, const SimWeapon *weapon, SimSlot slot)
{
    if (!weapon->targets) {
        return true;
    }
    RuleContext context = context_of(party_of(self->crowd, self->slot), NOBODY);
    return filter_meets_unit(self->crowd, weapon->targets, &context, slot);
}

static bool is_too_near(const Thinker *self, const SimWeapon *weapon, SimSlot slot)
{
    return weapon->min_range > 0 &&
           vec2_distance(self->position, self->crowd->bodies[slot].position) < weapon->min_range;
}

static const SimWeapon *weapon_numbered(const Thinker *self, uint32_t number)
{
    return number ? &self->behaviour->weapons.items[number - 1] : &self->stats->weapon;
}

static uint32_t weapon_for(const Thinker *self, SimSlot slot)
{
    uint32_t count = self->one_weapon ? 1 : 1 + self->behaviour->weapons.count,
             fallback = NO_WEAPON;
    for (uint32_t number = 0; number < count; number++) {
        const SimWeapon *weapon = weapon_numbered(self, number);
        if (weapon_takes(self, weapon, slot)) {
            if (!is_too_near(self, weapon, slot)) {
                return number;
            }
            fallback = WEAPONS_TOO_NEAR;
        }
    }
    return fallback;
}

/* A hopper counts its range in cells, along the axes. */
static bool covers(const Thinker *self, const Target *target, float extra)
{
    const Hitbox *hitbox = &target->hitbox;
    if (self->behaviour->gait == SIM_GAIT_WALK) {
        return target->distance <= target->range + extra + DISTANCE_TOLERANCE;
    }
    int cells = abs((int)hitbox->at.x - (int)self->position.x) +
                abs((int)hitbox->at.y - (int)self->position.y);
    float touch =
        hitbox_touch_distance(hitbox, self->position, target->distance, self->type->radius);
    if (target->edge > 0) {
        touch = float_max(touch, target->range - 0.5f);
    }
    return (float)cells <= float_max(self->stats->weapon.range, 1) + extra ||
           target->distance <= touch + extra + DISTANCE_TOLERANCE;
}

static bool can_strike(const Thinker *self, const Target *target, float extra)
{
    return covers(self, target, extra) && thinker_in_view(self, &target->hitbox, target->distance);
}

/* One cell counts from its centre, as an obstacle does. */
static float edge_from(const Hitbox *hitbox, Vec2 from, float distance)
{
    Approach square = {hitbox->at, hitbox->radius, 0};
    return hitbox->square && hitbox->radius > 0.5f ? distance - approach_gap(square, from) : 0;
}

static float range_from(const Thinker *self, const Hitbox *hitbox, Vec2 from, float distance)
{
    return float_max(self->stats->weapon.range + edge_from(hitbox, from, distance),
                     hitbox_touch_distance(hitbox, from, distance, self->type->radius));
}

static inline void measure(const Thinker *self, Target *target)
{
    const Hitbox *hitbox = &target->hitbox;
    target->exists = true;
    target->distance = vec2_distance(self->position, hitbox->at);
    target->edge = edge_from(hitbox, self->position, target->distance);
    target->range = range_from(self, hitbox, self->position, target->distance);
    target->weapon =
        self->behaviour->selective && hitbox->slot ? (uint8_t)weapon_for(self, hitbox->slot) : 0;
    if (target->weapon > 0 && target->weapon < WEAPONS_TOO_NEAR) {
        target->range = float_max(
            stats_weapon(self->brains->stats, self->stats, target->weapon).range + target->edge,
            hitbox_touch_distance(hitbox, self->position, target->distance, self->type->radius));
    }
    target->in_range = target->weapon < WEAPONS_TOO_NEAR && can_strike(self, target, 0);
}

void thinker_measure(const Thinker *self, Hitbox hitbox, Target *target)
{
    target->hitbox = hitbox;
    measure(self, target);
}

void thinker_measure_unit(const Thinker *self, SimSlot slot, Target *target)
{
    target->hitbox = hitbox_of_unit(self->brains->combat, slot);
    measure(self, target);
}

bool thinker_has_in_range(const Thinker *self, SimSlot slot)
{
    Target target;
    thinker_measure_unit(self, slot, &target);
    return target.in_range;
}

bool thinker_reaches(const Thinker *self, const Target *target)
{
    const SimWeapon *weapon = &self->stats->weapon;
    return target->in_range ||
           (target->weapon != NO_WEAPON && can_strike(self, target, weapon->reach - weapon->range));
}

bool thinker_can_reach(const Thinker *self, const Hitbox *hitbox)
{
    float radius = self->type->radius;
    if (self->type->speed == 0) {
        return false;
    }
    if (grid_open_radius(thinker_grid(self), self->position) >=
        vec2_distance(self->position, hitbox->at) + radius) {
        return true;
    }
    uint32_t region = nav_region(thinker_nav(self), self->position, radius);
    if (region && region == nav_region(thinker_nav(self), hitbox->at, radius)) {
        return true;
    }
    Vec2 place = nav_nearest_reachable(thinker_nav(self), self->position, hitbox->at, radius);
    float distance = vec2_distance(place, hitbox->at);
    /* That place may be a cell's centre, from which a small body can still step nearer. */
    float leeway = hitbox->square ? 0.5f : 0;
    return distance <= range_from(self, hitbox, place, distance) + leeway &&
           (hitbox->flies || grid_can_see(thinker_grid(self), place, hitbox->at));
}

bool target_is_harmless(const Thinker *self, const Target *target)
{
    const Hitbox *hitbox = &target->hitbox;
    return hitbox->square && hitbox->slot && !unit_type(self->core, hitbox->slot)->behaviour.armed;
}

bool thinker_team_sees(const Thinker *self, SimSlot slot)
{
    return (!self->core->defs->fog && !unit_has_tag(self->brains->stats, slot, SIM_TAG_HIDDEN)) ||
           team_sees_unit(self->brains->vision, self->unit->team, slot);
}

static bool is_in_cone(const Thinker *self, SimSlot slot)
{
    Vec2 facing = facing_of(self->brains, self->slot);
    Vec2 toward =
        vec2_direction(vec2_sub(self->crowd->bodies[slot].position, self->position), facing);
    return vec2_dot(facing, toward) >= self->behaviour->cone - DISTANCE_TOLERANCE;
}

bool thinker_notices(const Thinker *self, SimSlot slot)
{
    return thinker_team_sees(self, slot) && (self->behaviour->cone == -1 ||
                                             !(team_enemies(self->core, self->unit->team) &
                                               sim_team_bit(self->core->units[slot].team)) ||
                                             is_in_cone(self, slot));
}

bool thinker_may_target(const Thinker *self, SimSlot slot, bool ordered)
{
    if (!(team_enemies(self->core, self->unit->team) &
          sim_team_bit(self->core->units[slot].team)) ||
        unit_has_tag(self->brains->stats, slot, SIM_TAG_UNTARGETABLE)) {
        return false;
    }
    uint32_t weapon = self->behaviour->selective ? weapon_for(self, slot) : 0;
    return weapon != NO_WEAPON && (ordered || weapon != WEAPONS_TOO_NEAR);
}

bool brain_may_attack(Brains *brains, SimSlot slot, SimSlot target)
{
    Thinker self;
    thinker_init(&self, brains, slot, NULL);
    return thinker_may_target(&self, target, true);
}

Thinker thinker_with_target(Brains *brains, SimSlot slot)
{
    Thinker self;
    thinker_init(&self, brains, slot, NULL);
    SimSlot target = unit_if_alive(self.core, *self.target_ref);
    if (target) {
        thinker_measure_unit(&self, target, &self.target);
    }
    return self;
}
