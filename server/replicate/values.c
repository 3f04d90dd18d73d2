/* The vars and statuses of the match, its teams and their seats, and what the scenario says. */
#include "viewer.h"

#include "replicate/fog.h"
#include "sim/effects.h"

enum {
    SAY_MAX_BACKLOG = 256 * 1024 /* a client that is further behind misses texts */
};

/* Writes the values that differ from `sent`, in as many messages as they need. */
typedef struct ValueWriter {
    ByteWriter *out;
    size_t begun;    /* zero between messages */
    ValueList *sent; /* in the order in which they are visited; NULL for all zeros */
    uint32_t visited;
} ValueWriter;

static void begin_values(ValueWriter *writer, uint8_t flags)
{
    if (writer->begun) {
        message_end(writer->out, writer->begun);
    }
    writer->begun = message_begin(writer->out, MESSAGE_VALUES);
    write_u8(writer->out, flags);
}

static void visit(ValueWriter *writer, SharedValue value)
{
    int32_t old = 0;
    if (writer->sent) {
        if (writer->visited == writer->sent->count) {
            ARRAY_PUSH(writer->sent, 0);
        }
        old = writer->sent->items[writer->visited];
        writer->sent->items[writer->visited++] = value.value;
    }
    if (value.value != old) {
        if (!writer->begun ||
            writer->out->size - writer->begun + SHARED_VALUE_MAX_SIZE > MESSAGE_BODY_MAX) {
            begin_values(writer, 0);
        }
        shared_value_write(writer->out, value);
    }
}

static void visit_vars(ValueWriter *writer, const SimWorld *world, SimScope scope, SimTeamId team,
                       SimSeat seat)
{
    const SimLanguage *language = &sim_defs(world)->language;
    for (uint32_t var = WIRE_FIRST_VAR; var < language->declared_vars; var++) {
        if (language->vars.items[var].scope == scope) {
            SharedValue value = {.index = var, .team = team, .seat = seat};
            sim_shared_var(world, (SimVarId)var, team, seat, &value.value);
            visit(writer, value);
        }
        if (language->vars.items[var].is_supply && scope == SIM_OF_TEAM) {
            visit(writer, (SharedValue){SHARED_PROVIDED, var, team, 0,
                                        sim_team_provided(world, team, (SimVarId)var)});
        }
    }
}

static void visit_team(ValueWriter *writer, const SimWorld *world, SimTeamId team)
{
    const SimDefs *defs = sim_defs(world);
    visit_vars(writer, world, SIM_OF_TEAM, team, 0);
    for (uint32_t seat = 1; seat <= defs->teams[team].seats; seat++) {
        visit_vars(writer, world, SIM_OF_SEAT, team, (SimSeat)seat);
    }
    SimStatusView statuses[SIM_MAX_TAGS];
    size_t count = sim_team_statuses(world, team, statuses), next = 0;
    for (uint32_t status = 0; status < defs->language.statuses.count; status++) {
        bool has = next < count && statuses[next].status == status;
        visit(writer,
              (SharedValue){SHARED_STATUS, status, team, 0, has ? statuses[next++].stacks : 0});
    }
}

void values_write(ByteWriter *out, const SimWorld *world, SimTeamId team, ValueList *sent)
{
    const SimDefs *defs = sim_defs(world);
    if (defs->language.declared_vars <= WIRE_FIRST_VAR && defs->language.statuses.count == 0) {
        return;
    }
    ValueWriter writer = {.out = out, .sent = sent};
    if (!sent) {
        begin_values(&writer, VALUES_REPLACE);
    }
    visit_vars(&writer, world, SIM_OF_MATCH, SIM_NO_TEAM, 0);
    for (uint32_t other = 0; other < defs->team_count; other++) {
        if (may_know(world, team, (SimTeamId)other)) {
            visit_team(&writer, world, (SimTeamId)other);
        }
    }
    if (writer.begun) {
        message_end(out, writer.begun);
    }
}

/* Spectators and directors get what is said to anybody. */
static bool is_addressed(const Viewer *viewer, const SayMessage *say)
{
    ViewerSeat seat = viewer->seat;
    return say->team == SIM_NO_TEAM || seat.team == SIM_NO_TEAM ||
           (say->team == seat.team && (say->seat == 0 || say->seat == seat.seat));
}

void say_post(Replicator *replicator, const SimWorld *world, const SimEvent *event)
{
    SayMessage say = {.tick = event->tick, .team = event->team, .seat = event->seat};
    copy_clipped(say.text, sizeof say.text, sim_event_text(world, event));
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        if (is_addressed(viewer, &say) && viewer_backlog(viewer) < SAY_MAX_BACKLOG) {
            say_write(&viewer->reliable.queue, &say);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < replicator->said.count; i++) {
        const SayMessage *old = &replicator->said.items[i];
        if (old->team != say.team || old->seat != say.seat) {
            memmove(&replicator->said.items[kept++], old, sizeof *old);
        }
    }
    replicator->said.count = kept;
    say.repeated = true;
    ARRAY_PUSH(&replicator->said, say);
}

void say_post_latest(Viewer *viewer)
{
    for (uint32_t i = viewer->replicator->said.count; i-- > 0;) {
        if (is_addressed(viewer, &viewer->replicator->said.items[i])) {
            say_write(&viewer->reliable.queue, &viewer->replicator->said.items[i]);
            return;
        }
    }
}
