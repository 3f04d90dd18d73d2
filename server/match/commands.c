/* From a client's orders to the world's commands: the limits, the seat's rights, and refusals. */
#include "internal.h"

/* Each a second. Twice as much may be saved up. */
enum {
    PLAYER_COMMANDS = 60,
    DIRECTOR_COMMANDS = 2000,
    PLAYER_UNITS = ORDER_MAX_UNITS,
    DIRECTOR_UNITS = 4 * ORDER_MAX_UNITS,
    SAVED_SECONDS = 2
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
        RefusalMessage note = {.tick = sim_tick(match->world), .tag = tag, .code = code};
        copy_clipped(note.text, sizeof note.text,
                     code < REFUSED_MALFORMED ? sim_refusal_text(code)
                                              : own_refusals[code - REFUSED_MALFORMED].text);
        ByteWriter *message = match_scratch(match);
        refusal_write(message, &note);
        viewer_post(member->viewer, message);
    }
}

/* Limits */

OrderQuota quota_full(Role role)
{
    bool director = role == ROLE_DIRECTOR;
    return (OrderQuota){SAVED_SECONDS * (director ? DIRECTOR_COMMANDS : PLAYER_COMMANDS),
                        SAVED_SECONDS * (director ? DIRECTOR_UNITS : PLAYER_UNITS)};
}

void quota_refill(Member *member, uint32_t tick_rate)
{
    OrderQuota full = quota_full(member->role), *left = &member->quota;
    float share = 1.0f / (float)(SAVED_SECONDS * tick_rate);
    left->commands = float_min(left->commands + full.commands * share, full.commands);
    left->units = float_min(left->units + full.units * share, full.units);
}

static bool quota_spend(OrderQuota *left, uint32_t units)
{
    if (left->commands < 1 || left->units < (float)units) {
        return false;
    }
    left->commands--;
    left->units -= (float)units;
    return true;
}

/* Orders */

static void add_to_selection(Member *member, ByteReader *body)
{
    PendingSelection *selection = &member->selection;
    SimUnitId last = selection->ids.count ? selection->ids.items[selection->ids.count - 1] : 0;
    while (body->left > 0 && !selection->refusal && member->role != ROLE_SPECTATOR) {
        uint32_t gap = (uint32_t)read_varint(body, UINT32_MAX - last);
        last += gap;
        if (gap == 0) {
            selection->refusal = REFUSED_MALFORMED;
        } else if (selection->ids.count == ORDER_MAX_UNITS) {
            selection->refusal = REFUSED_TOO_LARGE;
        } else {
            ARRAY_PUSH(&selection->ids, last);
        }
    }
}

/* The row whose name this is, among rows `stride` bytes apart, or else `none`. "" is no name. */
static uint32_t find_row(const void *first_name, size_t stride, uint32_t count, const char *name,
                         uint32_t none)
{
    for (uint32_t i = 0; *name && i < count; i++) {
        const char *const *other = (const void *)((const char *)first_name + i * stride);
        if (*other && strcmp(*other, name) == 0) {
            return i;
        }
    }
    return none;
}

#define FIND_NAMED(rows, count, wanted, none) \
    find_row(&(rows)->name, sizeof *(rows), count, wanted, none)

static SimNameId find_unit_name(const SimDefs *defs, const char *name)
{
    return find_row(defs->names, sizeof *defs->names, defs->name_count, name, 0);
}

/* False if one of the names is unknown. */
static bool add_director_fields(const SimDefs *defs, const OrderMessage *order, SimCommand *command)
{
    command->area = order->area;
    command->subject_seat = order->seat;
    command->subject_team = FIND_NAMED(defs->teams, defs->team_count, order->team, SIM_NO_TEAM);
    command->against = FIND_NAMED(defs->teams, defs->team_count, order->against, SIM_NO_TEAM);
    command->route = FIND_NAMED(defs->routes, defs->route_count, order->route, 0);
    command->name = find_unit_name(defs, order->name);
    command->target_name = find_unit_name(defs, order->target_name);
    return (!*order->team || command->subject_team != SIM_NO_TEAM) &&
           (!*order->against || command->against != SIM_NO_TEAM) &&
           (!*order->route || command->route) && (!*order->name || command->name) &&
           (!*order->target_name || command->target_name);
}

static uint32_t check_rights(const Match *match, const Member *member, const OrderMessage *order)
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
static uint32_t accept_order(Match *match, Member *member, const OrderMessage *order)
{
    const PendingSelection *selection = &member->selection;
    if (!quota_spend(&member->quota, selection->ids.count)) {
        return REFUSED_TOO_FAST;
    }
    uint32_t refusal = selection->refusal ? selection->refusal : check_rights(match, member, order);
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
    if (order->directed && !add_director_fields(sim_defs(match->world), order, &command)) {
        return REFUSED_NO_SUCH_NAME;
    }
    commands_queue(match, command, member->id, order->tag);
    return SIM_ACCEPTED;
}

void commands_queue(Match *match, SimCommand command, MemberId member, uint32_t tag)
{
    ARRAY_PUSH(&match->origins, (CommandOrigin){member, tag, match->units.count});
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
        if (command->type < old->type_count) {
            command->type = FIND_NAMED(defs->types, defs->type_count,
                                       old->types[command->type].name, defs->type_count);
        }
        if (command->route) {
            command->route =
                FIND_NAMED(defs->routes, defs->route_count, old->routes[command->route].name, 0);
        }
        command->name = find_unit_name(defs, old->names[command->name]);
        command->target_name = find_unit_name(defs, old->names[command->target_name]);
    }
}

static void pass_on_refusals(Match *match)
{
    size_t count;
    const SimEvent *events = sim_events(match->world, &count);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = events[i].other - 1;
        if (events[i].kind == SIM_EVENT_REFUSED && index < match->origins.count) {
            const CommandOrigin *origin = &match->origins.items[index];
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
    if (!quota_spend(&from->quota, 0)) {
        return REFUSED_TOO_FAST;
    }
    if (from->role == ROLE_SPECTATOR) {
        return SIM_REFUSED_FORBIDDEN;
    }
    ByteWriter *message = match_scratch(match);
    custom_write(message, &(Custom){sim_tick(match->world), from->team, from->seat, custom->topic,
                                    custom->data, custom->size});
    uint32_t refusal = REFUSED_NO_LISTENER;
    for (uint32_t i = 0; i < match->members.count; i++) {
        const Member *to = &match->members.items[i];
        /* One that is far behind takes none, so that others cannot get it dismissed. */
        if (to->viewer && is_addressed_to(to, from, custom) &&
            viewer_backlog(to->viewer) < member_max_backlog(to) / 4) {
            viewer_post(to->viewer, message);
            refusal = SIM_ACCEPTED;
        }
    }
    return refusal;
}

void commands_receive(Match *match, Member *member, Message message)
{
    ByteReader *body = &message.body;
    uint32_t refusal = SIM_ACCEPTED, tag = 0;
    if (message.type == MESSAGE_SELECT) {
        add_to_selection(member, body);
    } else if (message.type == MESSAGE_ORDER) {
        OrderMessage order = order_read(body);
        tag = order.tag;
        refusal = body->failed ? REFUSED_MALFORMED : accept_order(match, member, &order);
        member->selection.ids.count = member->selection.refusal = 0;
    } else if (message.type == MESSAGE_CUSTOM) {
        Custom custom = custom_read(body);
        tag = custom.stamp;
        refusal = body->failed ? REFUSED_MALFORMED : deliver_custom(match, member, &custom);
    }
    if (refusal) {
        refuse(match, member, tag, refusal);
    }
}
