/* From a client's orders to the world's commands: the limits, the seat's rights, and refusals. */
#include "internal.h"

#include <string.h>

/* Each a second. Twice as much may be saved up. */
enum {
    PLAYER_COMMANDS = 60,
    DIRECTOR_COMMANDS = 2000,
    PLAYER_UNITS = ORDER_MAX_UNITS,
    DIRECTOR_UNITS = 4 * ORDER_MAX_UNITS,
    SAVED_SECONDS = 2
};

enum {
    /* Beyond this a client takes no custom messages, so that others cannot get it dismissed. */
    CUSTOM_MAX_BACKLOG = 256 * 1024
};

_Static_assert((int)SIM_REFUSAL_COUNT <= (int)REFUSED_MALFORMED &&
                   (int)REFUSED_END <= (int)MATCH_REFUSAL_KINDS,
               "refusals share one list");

static const struct {
    const char *name, *text;
} own_refusals[REFUSED_END - REFUSED_MALFORMED] = {
    {"malformed", "the order could not be read"},
    {"too_fast", "too many orders at once"},
    {"too_large", "too many units in one order"},
    {"not_started", "the match has not started"},
    {"no_such_name", "the scenario has no such name"},
    {"no_listener", "nobody is there to take the message"},
};

const char *match_refusal_name(uint32_t kind)
{
    if (kind >= REFUSED_MALFORMED && kind < REFUSED_END) {
        return own_refusals[kind - REFUSED_MALFORMED].name;
    }
    return kind > SIM_ACCEPTED && kind < SIM_REFUSAL_COUNT ? sim_refusal_name(kind) : NULL;
}

static void refuse(Match *match, const Member *member, uint32_t tag, uint32_t code)
{
    match->counters.refusals[code]++;
    if (member && member->viewer) {
        RefusalNote note = {.tick = sim_tick(match->world), .tag = tag, .code = code};
        copy_clipped(note.text, sizeof note.text,
                     code < REFUSED_MALFORMED ? sim_refusal_text(code)
                                              : own_refusals[code - REFUSED_MALFORMED].text);
        ByteWriter *message = match_scratch(match);
        refusal_write(message, &note);
        viewer_post(member->viewer, message);
    }
}

/* Limits */

Allowance allowance_full(Role role)
{
    bool director = role == ROLE_DIRECTOR;
    return (Allowance){SAVED_SECONDS * (director ? DIRECTOR_COMMANDS : PLAYER_COMMANDS),
                       SAVED_SECONDS * (director ? DIRECTOR_UNITS : PLAYER_UNITS)};
}

void allowance_refill(Member *member, uint32_t tick_rate)
{
    Allowance full = allowance_full(member->role), *left = &member->allowance;
    float share = 1.0f / (float)(SAVED_SECONDS * tick_rate);
    left->commands = float_min(left->commands + full.commands * share, full.commands);
    left->units = float_min(left->units + full.units * share, full.units);
}

static bool allowance_spend(Allowance *left, uint32_t units)
{
    if (left->commands < 1 || left->units < (float)units) {
        return false;
    }
    left->commands--;
    left->units -= (float)units;
    return true;
}

/* Orders */

void commands_take_selection(Member *member, ByteReader *body)
{
    Selection *selection = &member->selection;
    SimUnitId last = selection->ids.count ? selection->ids.items[selection->ids.count - 1] : 0;
    while (body->left > 0 && !selection->fault && member->role != ROLE_SPECTATOR) {
        uint32_t gap = (uint32_t)read_varint(body, UINT32_MAX - last);
        last += gap;
        if (gap == 0) {
            selection->fault = REFUSED_MALFORMED;
        } else if (selection->ids.count == ORDER_MAX_UNITS) {
            selection->fault = REFUSED_TOO_LARGE;
        } else {
            ARRAY_PUSH(&selection->ids, last);
        }
    }
}

/* Each of these gives the row of a name, and clears `found` if there is none. "" is no name. */

static SimTeamId team_named(const SimDefs *defs, const char *name, bool *found)
{
    for (uint32_t i = 0; *name && i < defs->team_count; i++) {
        if (strcmp(defs->teams[i].name, name) == 0) {
            return (SimTeamId)i;
        }
    }
    *found &= !*name;
    return SIM_NO_TEAM;
}

static SimRouteId route_named(const SimDefs *defs, const char *name, bool *found)
{
    for (uint32_t i = 1; *name && i < defs->route_count; i++) {
        if (strcmp(defs->routes[i].name, name) == 0) {
            return (SimRouteId)i;
        }
    }
    *found &= !*name;
    return 0;
}

static SimNameId units_named(const SimDefs *defs, const char *name, bool *found)
{
    for (uint32_t i = 1; *name && i < defs->name_count; i++) {
        if (strcmp(defs->names[i], name) == 0) {
            return i;
        }
    }
    *found &= !*name;
    return 0;
}

static SimTypeId type_named(const SimDefs *defs, const char *name)
{
    uint32_t type = 0;
    while (type < defs->type_count && strcmp(defs->types[type].name, name) != 0) {
        type++;
    }
    return (SimTypeId)type;
}

static bool add_directions(const SimDefs *defs, const Order *order, SimCommand *command)
{
    bool found = true;
    command->area = order->area;
    command->subject_seat = order->seat;
    command->subject_team = team_named(defs, order->team, &found);
    command->against = team_named(defs, order->against, &found);
    command->route = route_named(defs, order->route, &found);
    command->name = units_named(defs, order->name, &found);
    command->target_name = units_named(defs, order->target_name, &found);
    return found;
}

static uint32_t check_rights(const Match *match, const Member *member, const Order *order)
{
    const CommandInfo *info = command_info(order->kind);
    if (!info || info->sender == FROM_MATCH) {
        return SIM_REFUSED_INVALID;
    }
    bool for_directors = order->directed || info->sender == FROM_DIRECTOR;
    if (member->role == ROLE_SPECTATOR || (for_directors && member->role != ROLE_DIRECTOR)) {
        return SIM_REFUSED_FORBIDDEN;
    }
    return match->started ? SIM_ACCEPTED : REFUSED_NOT_STARTED;
}

/* The sender's team and seat come from the member, never from the message. */
static uint32_t accept_order(Match *match, Member *member, const Order *order)
{
    const Selection *selection = &member->selection;
    if (!allowance_spend(&member->allowance, selection->ids.count)) {
        return REFUSED_TOO_FAST;
    }
    uint32_t refusal = selection->fault ? selection->fault : check_rights(match, member, order);
    if (refusal) {
        return refusal;
    }
    SimCommand command = sim_command((SimCommandKind)order->kind);
    command.team = member->team;
    command.seat = member->seat;
    command.queue = order->queue;
    command.units = selection->ids.items;
    command.unit_count = selection->ids.count;
    command.target = order->target;
    command.point = order->point;
    command.value = order->value;
    command.type = (SimTypeId)order->type;
    if (order->directed && !add_directions(sim_defs(match->world), order, &command)) {
        return REFUSED_NO_SUCH_NAME;
    }
    commands_queue(match, command, member->id, order->tag);
    return SIM_ACCEPTED;
}

void commands_take_order(Match *match, Member *member, ByteReader *body)
{
    Order order = order_read(body);
    uint32_t refusal = body->failed ? REFUSED_MALFORMED : accept_order(match, member, &order);
    if (refusal) {
        refuse(match, member, order.tag, refusal);
    }
    member->selection.ids.count = 0;
    member->selection.fault = 0;
}

void commands_queue(Match *match, SimCommand command, MemberId member, uint32_t tag)
{
    ARRAY_PUSH(&match->origins, (Origin){member, tag, match->units.count});
    if (command.unit_count > 0) {
        ARRAY_RESERVE(&match->units, match->units.count + command.unit_count);
        memcpy(match->units.items + match->units.count, command.units,
               command.unit_count * sizeof *command.units);
        match->units.count += command.unit_count;
    }
    command.tag = match->origins.count;
    ARRAY_PUSH(&match->commands, command);
}

void commands_move_to_front(Match *match)
{
    SimCommand *commands = match->commands.items, last = commands[match->commands.count - 1];
    memmove(commands + 1, commands, (match->commands.count - 1) * sizeof last);
    commands[0] = last;
}

void commands_redefine(Match *match, const SimDefs *defs)
{
    const SimDefs *old = sim_defs(match->world);
    for (uint32_t i = 0; i < match->commands.count; i++) {
        SimCommand *command = &match->commands.items[i];
        bool found = true;
        if (command->type < old->type_count) {
            command->type = type_named(defs, old->types[command->type].name);
        }
        if (command->route) {
            command->route = route_named(defs, old->routes[command->route].name, &found);
        }
        command->name = units_named(defs, old->names[command->name], &found);
        command->target_name = units_named(defs, old->names[command->target_name], &found);
    }
}

static void pass_on_refusals(Match *match)
{
    size_t count;
    const SimEvent *events = sim_events(match->world, &count);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = events[i].other - 1;
        if (events[i].kind == SIM_EVENT_REFUSED && index < match->origins.count) {
            const Origin *origin = &match->origins.items[index];
            refuse(match, member_find(match, origin->member), origin->tag,
                   (uint32_t)events[i].amount);
        }
    }
}

void commands_run(Match *match, const Executor *executor)
{
    SimCommand *commands = match->commands.items;
    uint32_t count = match->commands.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = match->origins.items[commands[i].tag - 1].first_unit;
        commands[i].units = commands[i].unit_count ? match->units.items + first : NULL;
    }
    sim_world_tick(match->world, commands, count, executor);
    if (match->options.ticked) {
        match->options.ticked(match->options.context, match->world, commands, count);
    }
    if (count > 0) {
        pass_on_refusals(match);
    }
    match->counters.commands += count;
    match->commands.count = match->origins.count = match->units.count = 0;
}

/* Custom messages */

static bool is_addressed_to(const Member *to, const Member *from, const Custom *custom)
{
    if (from->role != ROLE_DIRECTOR) {
        return to->role == ROLE_DIRECTOR;
    }
    if (custom->team == SIM_NO_TEAM) {
        return to != from;
    }
    return to->team == custom->team && (custom->seat == 0 || to->seat == custom->seat);
}

static uint32_t deliver_custom(Match *match, Member *from, const Custom *custom)
{
    if (!allowance_spend(&from->allowance, 0)) {
        return REFUSED_TOO_FAST;
    }
    if (from->role == ROLE_SPECTATOR) {
        return SIM_REFUSED_FORBIDDEN;
    }
    ByteWriter *message = match_scratch(match);
    custom_write(message, &(Custom){sim_tick(match->world), from->team, from->seat, custom->topic,
                                    custom->data});
    uint32_t refusal = REFUSED_NO_LISTENER;
    for (uint32_t i = 0; i < match->members.count; i++) {
        const Member *to = &match->members.items[i];
        if (to->viewer && is_addressed_to(to, from, custom) &&
            viewer_backlog(to->viewer) < CUSTOM_MAX_BACKLOG) {
            viewer_post(to->viewer, message);
            refusal = SIM_ACCEPTED;
        }
    }
    return refusal;
}

void commands_take_custom(Match *match, Member *member, ByteReader *body)
{
    Custom custom = custom_read(body);
    uint32_t refusal = body->failed ? REFUSED_MALFORMED : deliver_custom(match, member, &custom);
    if (refusal) {
        refuse(match, member, custom.stamp, refusal);
    }
}
