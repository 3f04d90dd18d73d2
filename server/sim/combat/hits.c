/* What hits and healing do to units, and the state of combat. */
#include "combat/combat.h"

void combat_collect(Combat *combat, IntentBuffer *buffer)
{
    for (uint32_t i = 0; i < buffer->events.count; i++) {
        event_raise(combat->core, buffer->events.items[i]);
    }
    for (uint32_t i = 0; i < buffer->shots.count; i++) {
        ARRAY_PUSH(&combat->shots, buffer->shots.items[i]);
    }
    buffer->events.count = buffer->shots.count = 0;
}

void combat_raise(Combat *combat, SimEventKind kind, SimSlot slot, UnitRef other, int32_t amount)
{
    SimEvent event = unit_event(combat->crowd, kind, slot);
    event.other = unit_id(combat->core, other);
    event.amount = amount;
    event_raise(combat->core, event);
}

void combat_heal(Combat *combat, SimSlot patient, UnitRef by, int32_t amount)
{
    Unit *unit = &combat->core->units[patient];
    int32_t gained = int_min(amount, unit_stats(combat->stats, patient)->hp - unit->hp);
    if (unit->life != LIFE_ALIVE || gained <= 0) {
        return;
    }
    unit->hp += gained;
    combat_raise(combat, SIM_EVENT_HEAL, patient, by, gained);
    unit_wake(combat->core, patient);
}

bool combat_apply_hit(Combat *combat, Hit *hit)
{
    Unit *victim = &combat->core->units[hit->victim];
    if (victim->life != LIFE_ALIVE) {
        return false;
    }
    hit->damage =
        stats_reduce_damage(unit_stats(combat->stats, hit->victim), hit->damage, hit->kind);
    int32_t lost = int_min(hit->damage, victim->hp);
    victim->hp -= lost;
    if (lost > 0 && victim->hp == 0) {
        ARRAY_PUSH(&combat->deaths, *hit);
    }
    combat_raise(combat, SIM_EVENT_HIT, hit->victim, hit->by.ref, hit->damage);
    if (hit->by.team != SIM_NO_TEAM) {
        combat->core->teams.items[hit->by.team].damage_dealt += (uint64_t)lost;
    }
    Fighter *fighter = &combat->fighters[hit->victim];
    fighter->attacker = hit->by.ref;
    fighter->hit_at = combat->core->tick;
    fighter->was_hit = true;
    unit_wake(combat->core, hit->victim);
    return true;
}

void combat_cancel_swing(Combat *combat, SimSlot slot)
{
    if (fighter_is_swinging(&combat->fighters[slot])) {
        combat->fighters[slot].activity = FIGHTER_FREE;
        combat_raise(combat, SIM_EVENT_CANCEL, slot, 0, 0);
    }
}

void combat_carry_over(Combat *combat)
{
    for (SimSlot slot = 1; slot < combat->core->slot_end; slot++) {
        Fighter *fighter = &combat->fighters[slot];
        if (!unit_type(combat->core, slot)->behaviour.armed && fighter_is_swinging(fighter)) {
            fighter->activity = FIGHTER_FREE;
        }
        fighter->ready_at =
            u32_min(fighter->ready_at,
                    combat->core->tick + unit_stats(combat->stats, slot)->weapon.cooldown);
    }
}

bool combat_check(const Combat *combat, Error *err)
{
    for (uint32_t i = 0; i < combat->shots.count; i++) {
        const Shot *shot = &combat->shots.items[i];
        if (shot->damage < 0 || shot->splash < 0 || shot->splash > MAP_MAX_SIDE) {
            return FAIL(err, "shot %u has an impossible damage or splash", i);
        }
    }
    for (SimSlot slot = 1; slot < combat->core->slot_end; slot++) {
        if (combat->fighters[slot].activity >= FIGHTER_ACTIVITY_COUNT) {
            return FAIL(err, "the unit in slot %u fights in no known way", slot);
        }
    }
    return true;
}

static const StateField shot_fields[] = {
    STATE_FIELD("lands_at", Shot, lands_at, STATE_NUMBER),
    STATE_FIELD("by", Shot, by.ref, STATE_UNIT),
    STATE_FIELD("by_type", Shot, by.type, STATE_PAST_TYPE),
    STATE_FIELD("team", Shot, by.team, STATE_TEAM),
    STATE_FIELD("by_seat", Shot, by.seat, STATE_NUMBER),
    STATE_FIELD("target", Shot, target, STATE_UNIT),
    STATE_FIELD("from", Shot, from, STATE_POSITION),
    STATE_FIELD("to", Shot, to, STATE_POSITION),
    STATE_FIELD("damage", Shot, damage, STATE_NUMBER),
    STATE_FIELD("splash", Shot, splash, STATE_FLOAT),
    STATE_FIELD("weapon", Shot, weapon, STATE_NUMBER),
    STATE_FIELD("friendly_fire", Shot, friendly_fire, STATE_NUMBER),
    STATE_FIELD("homing", Shot, homing, STATE_NUMBER),
    STATE_FIELD("over_walls", Shot, over_walls, STATE_NUMBER),
};

static const StateField fighter_fields[] = {
    STATE_FIELD("ready_at", Fighter, ready_at, STATE_NUMBER),
    STATE_FIELD("busy_until", Fighter, busy_until, STATE_NUMBER),
    STATE_FIELD("hit_at", Fighter, hit_at, STATE_NUMBER),
    STATE_FIELD("immune_until", Fighter, immune_until, STATE_NUMBER),
    STATE_FIELD("attacker", Fighter, attacker, STATE_UNIT),
    STATE_FIELD("activity", Fighter, activity, STATE_NUMBER),
    STATE_FIELD("slid_early", Fighter, slid_early, STATE_NUMBER),
    STATE_FIELD("was_hit", Fighter, was_hit, STATE_NUMBER),
    STATE_FIELD("spare", Fighter, spare, STATE_SPARE),
};

static const StateField further_weapon_fields[] = {
    STATE_FIELD("ready_at", FurtherWeapons, ready_at, STATE_NUMBER)};

const StateTable combat_tables[] = {
    {STATE_TABLE("further_weapons", STATE_PER_UNIT_ON_USE, Combat, further_weapons, FurtherWeapons,
                 further_weapon_fields)},
    {STATE_TABLE("fighters", STATE_PER_UNIT, Combat, fighters, Fighter, fighter_fields)},
    {STATE_TABLE("shots", STATE_LIST, Combat, shots, Shot, shot_fields)},
    {0},
};
