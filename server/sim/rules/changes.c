/* The commands that move a unit at once, or make something else of it. */
#include "work.h"

/* The nearest place for it. A building goes only where a player could have built it. */
static bool find_room(Rules *rules, SimTypeId type, Vec2 *place)
{
    const SimType *wanted = &rules->defs->types[type];
    if (!wanted->economy.footprint) {
        return unit_find_place(rules->lifecycle, wanted, *place, place);
    }
    rules->work->budget -= rules_are_acting(rules) ? SEARCH_WORK : 0;
    return unit_find_place(rules->lifecycle, wanted, *place, place) &&
           !building_check(rules, type, *place, SIM_NO_TEAM);
}

static bool needs_other_ground(const SimType *before, const SimType *now)
{
    return before->economy.footprint != now->economy.footprint || before->moves != now->moves ||
           before->behaviour.gait != now->behaviour.gait ||
           (!now->economy.footprint && now->radius > before->radius);
}

static void rejoin_route(Rules *rules, SimSlot slot, uint32_t hint)
{
    if (rules->core->units[slot].route &&
        sim_behaviour_is_creep(&unit_type(rules->core, slot)->behaviour)) {
        lane_join(rules->travel, slot, hint);
    }
}

static void change_type(Rules *rules, SimSlot slot, SimTypeId type)
{
    Unit unit = rules->core->units[slot];
    if (!rules->defs->types[type].economy.trains.count) {
        training_give_up(rules, slot, 0);
    }
    if (creep_is_mazing(rules->defs, type, unit.route) &&
        !creep_is_mazing(rules->defs, unit.type, unit.route)) {
        ARRAY_PUSH(&rules->mazing_creeps, (MazingCreep){.ref = unit.ref});
    }
    if (unit_is_site(rules->stats, slot)) {
        rules_finish_site(rules, slot);
    }
    rules_count(rules, slot, -1);
    unit_morph(rules->lifecycle, slot, type);
    rules_count(rules, slot, 1);
    statuses_give_anew(rules, slot, rules->defs->types[unit.type].statuses);
    statuses_changed(rules, slot);
}

static bool morph(Rules *rules, SimSlot slot, SimTypeId type)
{
    if (!needs_other_ground(unit_type(rules->core, slot), &rules->defs->types[type])) {
        change_type(rules, slot, type);
        return true;
    }
    Vec2 position = rules->crowd->bodies[slot].position, place = position;
    unit_lift(rules->lifecycle, slot);
    rules->crowd->bodies[slot].mode = BODY_BUILT; /* so that it is not in its own way */
    bool fits = find_room(rules, type, &place);
    if (fits) {
        change_type(rules, slot, type);
    }
    unit_put_down(rules->lifecycle, slot, fits ? place : position);
    rejoin_route(rules, slot, rules_party(rules, slot).waypoint);
    return fits;
}

SimRefusal command_morph(Rules *rules, const SimCommand *command)
{
    if (command->type >= rules->defs->type_count ||
        rules->defs->types[command->type].economy.is_research) {
        return SIM_REFUSED_INVALID;
    }
    bool any = false;
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        any |= morph(rules, rules->work->selection.items[i], command->type);
        rules->work->crowd_moved = true;
    }
    return any ? SIM_ACCEPTED : SIM_REFUSED_BLOCKED;
}

static bool relocate(Rules *rules, SimSlot slot, Vec2 place)
{
    Vec2 position = rules->crowd->bodies[slot].position;
    unit_lift(rules->lifecycle, slot);
    bool fits = find_room(rules, rules->core->units[slot].type, &place);
    unit_put_down(rules->lifecycle, slot, fits ? place : position);
    rules->work->crowd_moved = true;
    return fits;
}

SimRefusal command_teleport(Rules *rules, const SimCommand *command)
{
    bool any = false;
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        SimSlot slot = rules->work->selection.items[i];
        Vec2 from = rules->crowd->bodies[slot].position;
        if (!relocate(rules, slot, nearest_on_map(rules, command->point))) {
            continue;
        }
        any = true;
        rules->brains->minds[slot].post = rules->crowd->bodies[slot].position;
        rejoin_route(rules, slot, 0);
        /* Clients draw a shorter move as a walk, so that a rule can carry a unit tick by tick. */
        if (vec2_distance(from, rules->crowd->bodies[slot].position) >= 1) {
            event_raise(rules->core, unit_event(rules->crowd, SIM_EVENT_TELEPORT, slot));
        }
    }
    return any ? SIM_ACCEPTED : SIM_REFUSED_BLOCKED;
}

/* A negative distance pulls, as far as the point. One that stands on the point goes backward. */
static Vec2 push_offset(const Rules *rules, SimSlot slot, Vec2 from, float distance)
{
    Vec2 away = vec2_sub(rules->crowd->bodies[slot].position, from);
    Vec2 direction = vec2_direction(away, vec2_scale(facing_of(rules->brains, slot), -1));
    return vec2_scale(direction, float_max(distance, -vec2_length(away)));
}

SimRefusal command_push(Rules *rules, const SimCommand *command)
{
    if (!(fabsf(command->distance) <= MAP_MAX_SIDE)) {
        return SIM_REFUSED_INVALID;
    }
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        SimSlot slot = rules->work->selection.items[i];
        const Body *body = &rules->crowd->bodies[slot];
        if (body->mode != BODY_BUILT) {
            Vec2 offset = push_offset(rules, slot, command->point, command->distance);
            relocate(rules, slot,
                     cells_slide_body(&body_grid(rules->crowd, body)->map, body->position, offset,
                                      body->radius));
            rejoin_route(rules, slot, rules_party(rules, slot).waypoint);
        }
    }
    return SIM_ACCEPTED;
}

SimRefusal command_convert(Rules *rules, const SimCommand *command)
{
    if (!is_seat(rules, command->subject_team, command->subject_seat)) {
        return SIM_REFUSED_INVALID;
    }
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        SimSlot slot = rules->work->selection.items[i];
        if (rules->core->units[slot].team != command->subject_team) {
            training_give_up(rules, slot, 0);
            rules_set_origin(rules, slot, 0);
            rules_note_loss(rules, slot);
        }
        rules_count(rules, slot, -1);
        unit_convert(rules->lifecycle, slot, command->subject_team, command->subject_seat);
        rules_count(rules, slot, 1);
        statuses_changed(rules, slot);
    }
    rules->work->crowd_moved = true;
    return SIM_ACCEPTED;
}

SimRefusal command_remove(Rules *rules, const SimCommand *command)
{
    (void)command;
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        rules_withdraw(rules, rules->work->selection.items[i]);
    }
    return SIM_ACCEPTED;
}
