#include "internal.h"

#include "common/integer.h"
#include "sim/standing.h"
#include "sim/state.h"

_Static_assert((int)MATCH_MIN_BUDGET == (int)REPLICATOR_MIN_BUDGET, "one floor");

static void keep_packet(void *context, uint32_t to, Channel channel, const uint8_t *packet,
                        size_t size)
{
    Match *match = context;
    write_bytes(&match->packet_bytes, packet, size);
    ARRAY_PUSH(&match->packets,
               (MatchPacket){.to = to, .channel = channel, .size = (uint32_t)size});
}

static uint32_t or_default(uint32_t value, uint32_t otherwise)
{
    return value ? value : otherwise;
}

Match *match_create(SimWorld *world, const MatchOptions *options)
{
    Match *match = memory_alloc(1, sizeof *match);
    match->options = *options;
    match->options.max_watchers = or_default(options->max_watchers, MATCH_DEFAULT_MAX_WATCHERS);
    match->world = world;
    match->started = sim_tick(world) > 0;
    match->seats_changed = true;
    uint32_t rate = or_default(options->snapshot_rate, MATCH_DEFAULT_SNAPSHOT_RATE);
    ReplicatorOptions replication = {
        .snapshot_rate =
            options->local ? sim_defs(world)->tick_rate : u32_min(rate, MATCH_MAX_SNAPSHOT_RATE),
        .budget = u32_max(or_default(options->budget, MATCH_DEFAULT_BUDGET), MATCH_MIN_BUDGET),
        .debug = options->debug,
        .restartable = options->restartable,
        .perfect = options->local,
        .sink = keep_packet,
        .context = match};
    match->replicator = replicator_create(world, &replication);
    return match;
}

void match_prepare(Match *match)
{
    sim_world_prepare(match->world);
}

void match_destroy(Match *match)
{
    if (!match) {
        return;
    }
    for (uint32_t i = 0; i < match->members.count; i++) {
        member_disconnect(&match->members.items[i]);
    }
    replicator_destroy(match->replicator);
    sim_world_destroy(match->world);
    writer_free(&match->packet_bytes);
    writer_free(&match->scratch);
    arena_free(&match->texts);
    free(match->members.items);
    free(match->commands.items);
    free(match->origins.items);
    free(match->units.items);
    free(match->packets.items);
    free(match->dismissals.items);
    free(match);
}

const SimWorld *match_world(const Match *match)
{
    return match->world;
}

bool match_reload(Match *match, const SimDefs *defs, Error *err)
{
    SimWorld *world = sim_world_redefine(match->world, defs, err);
    if (!world) {
        return false;
    }
    for (uint32_t i = 0; i < match->commands.count; i++) {
        names_renumber(sim_defs(match->world), defs, &match->commands.items[i]);
    }
    for (uint32_t i = 0; i < match->members.count; i++) {
        match->members.items[i].caused_count = 0;
    }
    sim_world_destroy(match->world);
    match->world = world;
    replicator_redefine(match->replicator, world);
    return true;
}

/* False if it is malformed and has not been counted as a refusal. */
static bool handle_message(Match *match, Member *member, Channel channel, Message *message)
{
    ByteReader *body = &message->body;
    if (message->type == MESSAGE_ACK) {
        Ack ack = ack_read(body);
        if (!body->failed) {
            viewer_acknowledge(member->viewer, &ack);
        }
    } else if (message->type == MESSAGE_VIEW) {
        ViewArea view = view_read(body);
        if (!body->failed) {
            viewer_set_view(member->viewer, view);
        }
    } else if (message->type == MESSAGE_INPUT) {
        steering_receive(member, body);
    } else if (channel != CHANNEL_RELIABLE) {
        /* The others must arrive whole and in order. */
        return message->type < MESSAGE_CUSTOM || message->type > MESSAGE_RESTART;
    } else if (message->type == MESSAGE_READY) {
        member_set_ready(match, member, read_number(body) != 0);
    } else if (message->type == MESSAGE_INSPECT) {
        member->inspected = match->options.debug ? read_number(body) : 0;
        member->caused_count = 0;
    } else if (message->type == MESSAGE_RESTART) {
        match->restart_asked |= match->options.restartable && member->role != ROLE_SPECTATOR;
    } else {
        commands_receive(match, member, *message);
    }
    return !body->failed;
}

void match_receive(Match *match, MemberId member, Channel channel, const void *packet, size_t size)
{
    Member *sender = member_find(match, member);
    if (!sender || !sender->viewer) {
        return;
    }
    if (match->options.local) {
        sender->quota = quota_full(sender->role);
    }
    ByteReader messages = reader_over(packet, size);
    for (Message message; message_next(&messages, &message);) {
        match->counters.refusals[REFUSED_MALFORMED] +=
            !handle_message(match, sender, channel, &message);
    }
    match->counters.refusals[REFUSED_MALFORMED] += messages.failed;
}

static void tick_world(Match *match, const Executor *executor)
{
    members_report_seats(match);
    for (uint32_t i = 0; i < match->members.count; i++) {
        steering_apply(match, &match->members.items[i]);
    }
    commands_run(match, executor);
    replicator_observe(match->replicator, match->world);
    for (uint32_t i = 0; i < match->members.count; i++) {
        inspect_observe(match, &match->members.items[i]);
    }
}

static void clear_output(Match *match)
{
    match->packets.count = 0;
    match->packet_bytes.size = 0;
    match->dismissals.count = 0;
}

void match_snapshot(Match *match, const Executor *executor)
{
    clear_output(match);
    members_announce(match);
    for (uint32_t i = 0; i < match->members.count; i++) {
        Member *member = &match->members.items[i];
        if (member->viewer && viewer_backlog(member->viewer) > member_max_backlog(member)) {
            ARRAY_PUSH(&match->dismissals, (MatchDismissal){member->id, REASON_BACKLOG});
            member_disconnect(member);
        } else if (member->viewer) {
            steering_report(match, member);
            inspect_report(match, member);
        }
    }
    replicator_send(match->replicator, match->world, executor);

    const uint8_t *data = match->packet_bytes.data;
    match->packets.count = match->packet_bytes.failed ? 0 : match->packets.count;
    for (uint32_t i = 0; i < match->packets.count; data += match->packets.items[i++].size) {
        match->packets.items[i].data = data;
    }
}

void match_advance(Match *match, const Executor *executor)
{
    for (uint32_t i = 0; i < match->members.count; i++) {
        quota_refill(&match->members.items[i], sim_defs(match->world)->tick_rate);
    }
    /* The world goes on after the result, so that the last swings land and the dead are cleared. */
    if (match->started && members_keep_running(match)) {
        tick_world(match, executor);
    }
}

void match_tick(Match *match, const Executor *executor)
{
    clear_output(match);
    match_advance(match, executor);
    if (replicator_advance(match->replicator)) {
        match_snapshot(match, executor);
    }
}

void match_forget_restart(Match *match)
{
    match->restart_asked = false;
}

MatchOutput match_output(const Match *match)
{
    return (MatchOutput){match->packets.items, match->packets.count, match->dismissals.items,
                         match->dismissals.count};
}

MatchStatus match_status(const Match *match)
{
    const SimDefs *defs = sim_defs(match->world);
    MatchStatus status = {.phase = match_phase(match),
                          .tick = sim_tick(match->world),
                          .tick_rate = defs->tick_rate,
                          .seats = members_seat_count(match),
                          .restart_asked = match->restart_asked,
                          .counters = match->counters};
    for (uint32_t team = 0; team < defs->team_count; team++) {
        status.units += sim_team_view(match->world, (SimTeamId)team).alive;
    }
    for (uint32_t i = 0; i < match->members.count; i++) {
        const Member *member = &match->members.items[i];
        status.seats_taken += member->role == ROLE_PLAYER;
        status.players += member->viewer && member->role == ROLE_PLAYER;
        status.spectators += member->viewer && member->role == ROLE_SPECTATOR;
        status.directors += member->viewer && member->role == ROLE_DIRECTOR;
    }
    ReplicatorCounters sent = replicator_counters(match->replicator);
    status.counters.snapshots_sent = sent.snapshots_sent;
    status.counters.snapshots_lost = sent.snapshots_lost;
    status.counters.bytes_sent = sent.bytes_sent;
    status.counters.events_shed = sent.events_shed;
    return status;
}

const char *match_phase_name(MatchPhase phase)
{
    static const char *const names[] = {"waiting", "running", "paused", "over"};
    return names[phase];
}
