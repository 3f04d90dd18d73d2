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

/* `index` is that of the world's event, if the world refused it. */
static void refuse(Match *match, const Member *member, uint32_t tag, uint32_t code, uint32_t index)
{
    match->counters.refusals[code]++;
    if (member && member->viewer) {
        RefusalMessage note = {.tick = sim_tick(match->world), .tag = tag, .code = code};
        copy_clipped(note.text, sizeof note.text,
                     code < REFUSED_MALFORMED
                         ? sim_refusal_text(sim_defs(match->world), code, index).text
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
    command.area = order->area;
    command.subject_seat = order->seat;
    command.distance = order->distance;
    command.text = command_info(order->kind)->arguments & ARG_TEXT ? order->text : NULL;
    if (!names_resolve(sim_defs(match->world), order, &command)) {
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
    command.text = command.text ? arena_copy_text(&match->texts, command.text) : NULL;
    command.tag = match->origins.count;
    ARRAY_PUSH(&match->commands, command);
}

void commands_move_to_front(Match *match)
{
    SimCommand *commands = match->commands.items, last = commands[match->commands.count - 1];
    memmove(commands + 1, commands, (match->commands.count - 1) * sizeof last);
    commands[0] = last;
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
                   (uint32_t)events[i].amount, events[i].index);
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
    arena_free(&match->texts);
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

/* False if the scenario has no use for it. */
static bool run_message_hooks(Match *match, const Member *from, const Custom *custom)
{
    bool hooked = sim_defs(match->world)->language.hooked_events >> SIM_ON_MESSAGE & 1;
    if (!hooked || from->role != ROLE_PLAYER || !match->started) {
        return false;
    }
    char text[CUSTOM_MAX_SIZE + 1] = "";
    memcpy(text, custom->data, custom->size);
    SimCommand command = sim_command(SIM_COMMAND_MESSAGE);
    command.subject_team = from->team;
    command.subject_seat = from->seat;
    command.value = custom->topic;
    command.text = text;
    commands_queue(match, command, from->id, custom->stamp);
    return true;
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
    uint32_t refusal = run_message_hooks(match, from, custom) ? SIM_ACCEPTED : REFUSED_NO_LISTENER;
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
        refuse(match, member, tag, refusal, 0);
    }
}
