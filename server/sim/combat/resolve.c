/* Applies what units proposed: healing, then every hit, and only then the deaths. */
#include "module.h"
#include "world.h"

#include <stdlib.h>

enum {
    PREFETCH_DISTANCE = 8
};

void combat_prepare_outboxes(SimWorld *world, uint32_t count)
{
    while (world->combat.outboxes.count < count) {
        ARRAY_PUSH(&world->combat.outboxes, (Outbox){0});
    }
}

void combat_collect(SimWorld *world, Outbox *outbox)
{
    for (uint32_t i = 0; i < outbox->events.count; i++) {
        world_raise(world, outbox->events.items[i]);
    }
    for (uint32_t i = 0; i < outbox->shots.count; i++) {
        ARRAY_PUSH(&world->combat.shots, outbox->shots.items[i]);
    }
    outbox->events.count = outbox->shots.count = 0;
}

static void raise_about(SimWorld *world, SimEventKind kind, SimSlot slot, UnitRef other,
                        int32_t amount)
{
    SimEvent event = world_unit_event(world, kind, slot);
    event.other = unit_id(world, other);
    event.amount = amount;
    world_raise(world, event);
}

static void heal(SimWorld *world, SimSlot patient, UnitRef by, int32_t amount)
{
    Unit *unit = &world->units[patient];
    int32_t gained = int_min(amount, unit_type(world, patient)->hp - unit->hp);
    if (unit->life != LIFE_ALIVE || gained <= 0) {
        return;
    }
    unit->hp += gained;
    raise_about(world, SIM_EVENT_HEAL, patient, by, gained);
    unit_wake(world, patient);
}

static void apply_hit(SimWorld *world, const Hit *hit, bool before_thinking)
{
    Unit *victim = &world->units[hit->victim];
    if (victim->life != LIFE_ALIVE) {
        return;
    }
    int32_t lost = int_min(hit->damage, victim->hp);
    victim->hp -= lost;
    if (lost > 0 && victim->hp == 0) {
        ARRAY_PUSH(&world->combat.deaths, (Death){hit->victim, hit->by, hit->team});
    }
    raise_about(world, SIM_EVENT_HIT, hit->victim, hit->by, hit->damage);
    rules_note_damage(world, hit->team, lost);
    brain_note_hit(world, hit, before_thinking);
}

static void prefetch_victim(const SimWorld *world, SimSlot slot)
{
    memory_prefetch(&world->units[slot]);
    memory_prefetch(&world->bodies[slot]);
    memory_prefetch(&world->wake[slot]);
    brain_prefetch(world, slot);
}

static void apply_outbox(SimWorld *world, Outbox *outbox, bool backward)
{
    uint32_t count = outbox->hits.count;
    for (uint32_t h = 0; h < count + PREFETCH_DISTANCE; h++) {
        if (h < count) {
            prefetch_victim(world, outbox->hits.items[backward ? count - 1 - h : h].victim);
        }
        if (h >= PREFETCH_DISTANCE) {
            uint32_t turn = h - PREFETCH_DISTANCE;
            apply_hit(world, &outbox->hits.items[backward ? count - 1 - turn : turn], false);
        }
    }
    outbox->hits.count = 0;
}

/* The order decides who gets the credit for a shared kill, so it must not follow from the slots. */
static void apply_hits(SimWorld *world)
{
    bool backward = brain_coin(world, BRAIN_DICE_HIT_ORDER);
    uint32_t count = world->combat.outboxes.count;
    for (uint32_t o = 0; o < count; o++) {
        apply_outbox(world, &world->combat.outboxes.items[backward ? count - 1 - o : o], backward);
    }
}

static void apply_deaths(SimWorld *world)
{
    for (uint32_t i = 0; i < world->combat.deaths.count; i++) {
        Death death = world->combat.deaths.items[i];
        brain_note_death(world, death.victim);
        raise_about(world, SIM_EVENT_DEATH, death.victim, death.by, 0);
        unit_mark_dead(world, death.victim);
        rules_note_death(world, death.victim, death.team);
        if (unit_type(world, death.victim)->behaviour.corpse_time == 0) {
            unit_remove(world, death.victim);
        }
    }
    world->combat.deaths.count = 0;
}

void combat_damage(SimWorld *world, SimSlot victim, int32_t amount)
{
    Hit hit = {.victim = victim,
               .damage = int_max(amount, 0),
               .team = SIM_NO_TEAM,
               .from = world->bodies[victim].position};
    apply_hit(world, &hit, true);
    apply_deaths(world);
}

void combat_heal(SimWorld *world, SimSlot patient, int32_t amount)
{
    heal(world, patient, 0, amount);
}

static void do_deed(SimWorld *world, Deed deed)
{
    int width = world->grid.map.width;
    Life life = world->units[deed.slot].life;
    switch (deed.kind) {
    case DEED_HEAL:
        heal(world, deed.subject, world->units[deed.slot].ref, deed.amount);
        break;
    case DEED_HIT_CELL:
        rules_hit_cell(world, (int)deed.subject % width, (int)deed.subject / width, deed.amount);
        break;
    case DEED_SUMMON:
        brain_summon(world, deed.slot);
        break;
    case DEED_GOAL:
        if (life == LIFE_ALIVE) {
            world->brains.bereaved |= brain_loss_bit(deed.slot);
            rules_reach_goal(world, deed.slot);
        }
        break;
    case DEED_REMOVE:
        unit_remove(world, deed.slot);
        break;
    }
}

/* Those that free slots come last, so that no slot changes hands under another deed. */
static void do_deeds(SimWorld *world, bool leaving)
{
    for (uint32_t o = 0; o < world->combat.outboxes.count; o++) {
        Outbox *outbox = &world->combat.outboxes.items[o];
        for (uint32_t d = 0; d < outbox->deeds.count; d++) {
            Deed deed = outbox->deeds.items[d];
            if (leaving == (deed.kind == DEED_GOAL || deed.kind == DEED_REMOVE)) {
                do_deed(world, deed);
            }
        }
        if (leaving) {
            outbox->deeds.count = 0;
        }
    }
}

void combat_resolve(SimWorld *world)
{
    do_deeds(world, false);
    apply_hits(world);
    apply_deaths(world);
    do_deeds(world, true);
}

static bool check_shots(const SimWorld *world, Error *err)
{
    for (uint32_t i = 0; i < world->combat.shots.count; i++) {
        const Shot *shot = &world->combat.shots.items[i];
        if (shot->damage < 0 || shot->splash < 0 || shot->splash > MAP_MAX_SIDE) {
            return FAIL(err, "shot %u has an impossible damage or splash", i);
        }
    }
    return true;
}

static void release_combat(SimWorld *world)
{
    for (uint32_t i = 0; i < world->combat.outboxes.count; i++) {
        Outbox *outbox = &world->combat.outboxes.items[i];
        free(outbox->events.items);
        free(outbox->shots.items);
        free(outbox->hits.items);
        free(outbox->deeds.items);
        free(outbox->waiting.items);
    }
    free(world->combat.outboxes.items);
    free(world->combat.deaths.items);
}

static const StateField shot_fields[] = {
    STATE_FIELD(Shot, lands_at, STATE_NUMBER),      STATE_FIELD(Shot, by, STATE_UNIT),
    STATE_FIELD(Shot, target, STATE_UNIT),          STATE_FIELD(Shot, from, STATE_POSITION),
    STATE_FIELD(Shot, to, STATE_POSITION),          STATE_FIELD(Shot, damage, STATE_NUMBER),
    STATE_FIELD(Shot, splash, STATE_FLOAT),         STATE_FIELD(Shot, team, STATE_TEAM),
    STATE_FIELD(Shot, friendly_fire, STATE_NUMBER), STATE_FIELD(Shot, homing, STATE_NUMBER),
    STATE_FIELD(Shot, spare, STATE_SPARE),
};

static const StateTable tables[] = {
    {STATE_TABLE("shots", STATE_LIST, combat.shots, Shot, shot_fields)},
};

const SimModule combat_module = {
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .check = check_shots,
    .release = release_combat,
};
