/*
 * Hero input. Each input is worth exactly one tick, and a hero whose input is late stands and waits
 * for it. So the client's prediction holds whatever the network does, and no burst buys speed.
 */
#include "internal.h"

#include "sim/brains.h"
#include "sim/effects.h"

enum {
    MAX_WAITING = 8,   /* inputs; older ones are dropped rather than played ever later */
    REPORT_SECONDS = 2 /* after the last input */
};

void steering_receive(Member *member, ByteReader *body)
{
    InputQueue *steering = &member->steering;
    InputMessage input = input_read(body);
    if (body->failed || member->role != ROLE_PLAYER || input.count == 0 ||
        input.newest <= steering->newest) {
        return;
    }
    uint32_t before_first = input.newest - input.count;
    if (before_first > steering->newest) {
        steering->used = before_first;
    }
    if (input.newest - steering->used > MAX_WAITING) {
        steering->used = input.newest - MAX_WAITING;
    }
    for (uint32_t i = 0; i < input.count; i++) {
        steering->queue[(before_first + 1 + i) % STEER_QUEUE] = input.steers[i];
    }
    steering->newest = input.newest;
    steering->wanted = input.unit;
}

static void steer(Match *match, Member *member, Steer input)
{
    InputQueue *steering = &member->steering;
    bool held = input.x || input.y || input.buttons & STEER_ATTACK;
    if (held || steering->held) {
        SimCommand command = sim_command(SIM_COMMAND_STEER);
        command.team = member->team;
        command.seat = member->seat;
        command.units = &steering->unit;
        command.unit_count = 1;
        command.point = steer_direction(input);
        command.value = input.buttons & STEER_ATTACK;
        /* Input is older than the orders that came while it waited, and must not undo them. */
        commands_queue(match, command, 0, 0);
        commands_move_to_front(match);
    }
    steering->held = held;
}

void steering_apply(Match *match, Member *member)
{
    InputQueue *steering = &member->steering;
    if (steering->used == steering->newest || steering->wanted != steering->unit) {
        steer(match, member, (Steer){0});
        steering->unit = steering->wanted;
    }
    steering->idle_ticks++;
    if (steering->used != steering->newest) {
        steer(match, member, steering->queue[++steering->used % STEER_QUEUE]);
        steering->idle_ticks = 0;
    }
}

void steering_report(Match *match, const Member *member)
{
    const InputQueue *steering = &member->steering;
    const SimDefs *defs = sim_defs(match->world);
    SimUnitView unit;
    if (steering->used == 0 || steering->idle_ticks > REPORT_SECONDS * defs->tick_rate ||
        !sim_unit_view(match->world, sim_unit_slot(match->world, steering->unit), &unit) ||
        unit.team != member->team) {
        return;
    }
    const SimType *type = &defs->types[unit.type];
    bool obeys = sim_behaviour_obeys(&type->behaviour, SIM_COMMAND_STEER) &&
                 (unit.owner == 0 || unit.owner == member->seat);
    bool staggered = unit.state == sim_state_count(type) - 2;
    SimStatsView stats = sim_unit_stats(match->world, sim_unit_slot(match->world, unit.id));
    HeroReport report = {.unit = unit.id,
                         .sequence = steering->used,
                         .position = unit.position,
                         .can_move =
                             obeys && !staggered && !unit.dead && stats.speed > 0 && !stats.casting,
                         .step = stats.speed == type->speed ? 0 : stats.speed};
    ByteWriter *message = match_scratch(match);
    hero_write(message, &report);
    viewer_attach(member->viewer, message);
}
