/* An open match's turns: ticks on time, and saves and reloads in the gaps between them. */
#include "internal.h"

#include "report/trace.h"
#include "store/recorder.h"

void hosted_lend(HostedMatch *hosted, void (*work)(void *), void (*finish)(void *), void *argument)
{
    hosted->busy = true;
    hosted->busy_since_us = hosted->host->now_us;
    hosted->just_ticked = false;
    hosted->turn = (Task){.work = work, .finish = finish, .argument = argument};
    task_start(hosted->host, hosted->host->tasks.ticks, &hosted->turn);
}

void hosted_take_back(HostedMatch *hosted)
{
    hosted->busy = false;
    hosted_refresh_status(hosted);
}

static void add_growth(MatchCounters *total, const MatchCounters *now, const MatchCounters *before)
{
    total->commands += now->commands - before->commands;
    total->snapshots_sent += now->snapshots_sent - before->snapshots_sent;
    total->snapshots_lost += now->snapshots_lost - before->snapshots_lost;
    total->bytes_sent += now->bytes_sent - before->bytes_sent;
    total->events_shed += now->events_shed - before->events_shed;
    for (uint32_t kind = 0; kind < MATCH_REFUSAL_KINDS; kind++) {
        total->refusals[kind] += now->refusals[kind] - before->refusals[kind];
    }
}

void hosted_refresh_status(HostedMatch *hosted)
{
    MatchStatus status = match_status(hosted->match);
    add_growth(&hosted->host->counters.match, &status.counters, &hosted->status.counters);
    if (status.phase != hosted->status.phase && hosted->stage == HOSTED_OPEN) {
        log_write(hosted->host->log, LOG_INFO, hosted->name, "%s at tick %u",
                  match_phase_name(status.phase), status.tick);
    }
    hosted->status = status;
}

void hosted_report_loss(HostedMatch *hosted, bool *reported, const Error *err)
{
    if (!*reported) {
        log_write(hosted->host->log, LOG_ERROR, hosted->name, "%s", err->text);
    }
    *reported = true;
}

void hosted_ticked(void *context, const SimWorld *world, const SimCommand *commands, size_t count)
{
    HostedMatch *hosted = context;
    Error err;
    if (hosted->trace && !trace_tick(hosted->trace, world, &err)) {
        hosted_report_loss(hosted, &hosted->trace_failed, &err);
    }
    if (hosted->recorder && !recorder_tick(hosted->recorder, world, commands, count, &err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed, &err);
    }
}

static uint64_t next_due_us(const Schedule *schedule)
{
    return schedule->start_us + schedule->next * SECOND_US / schedule->rate;
}

static void run_tick(void *argument)
{
    HostedMatch *hosted = argument;
    const Host *host = hosted->host;
    hosted->tick_began_us = host->config.clock_us();
    inbox_deliver(hosted->match, &hosted->delivery);
    match_tick(hosted->match, host->tasks.ticks ? pool_executor(host->tasks.ticks) : NULL);
    hosted->tick_ended_us = host->config.clock_us();
}

/* A session with an unsettled change has a connection, if any, that this output was not made for.
 */
static bool is_listening(const HostSession *session)
{
    return session && session->connection && session->change == SESSION_SETTLED;
}

static void send_output(HostedMatch *hosted)
{
    MatchOutput output = match_output(hosted->match);
    HostSession *session = NULL;
    for (uint32_t i = 0; i < output.packet_count; i++) {
        const MatchPacket *packet = &output.packets[i];
        if (!session || session->member != packet->to) {
            session = session_find(hosted, packet->to);
        }
        if (is_listening(session)) {
            net_send(session->connection, packet->channel, packet->data, packet->size);
        }
    }
    for (uint32_t i = 0; i < output.dismissal_count; i++) {
        session = session_find(hosted, output.dismissals[i].member);
        if (is_listening(session)) {
            session_dismiss(session, output.dismissals[i].reason, NULL);
        }
    }
}

static void finish_tick(void *argument)
{
    HostedMatch *hosted = argument;
    send_output(hosted);
    load_count_tick(hosted->host, hosted->tick_ended_us - hosted->tick_began_us,
                    hosted->tick_ended_us > next_due_us(&hosted->schedule));
    hosted_take_back(hosted);
    hosted->just_ticked = true;
}

static void start_tick(HostedMatch *hosted)
{
    Host *host = hosted->host;
    Schedule *schedule = &hosted->schedule;
    uint64_t behind = (host->now_us - next_due_us(schedule)) * schedule->rate / SECOND_US;
    uint64_t skipped = behind > HOST_CATCH_UP_TICKS ? behind - HOST_CATCH_UP_TICKS : 0;
    host->counters.ticks_skipped += skipped;
    schedule->next += skipped + 1;

    ByteWriter spare = hosted->delivery;
    hosted->delivery = hosted->inbox;
    hosted->inbox = spare;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        hosted->sessions.items[i]->queued_bytes = 0;
    }
    hosted_lend(hosted, run_tick, finish_tick, hosted);
}

static void keep_schedule(HostedMatch *hosted)
{
    const MatchStatus *status = &hosted->status;
    bool attended = status->players + status->spectators + status->directors > 0;
    if (!attended && hosted->schedule.running) {
        hosted->empty_since_us = hosted->host->now_us;
    }
    if (attended != hosted->schedule.running || status->tick_rate != hosted->schedule.rate) {
        hosted->schedule = (Schedule){attended, status->tick_rate, hosted->host->now_us, 0};
    }
}

static void start_next_turn(HostedMatch *hosted)
{
    /* Right after a tick there is the most time before the next. */
    bool has_time = hosted->just_ticked || !hosted->schedule.running;
    hosted->just_ticked = false;
    if (has_time && hosted->reloading.next) {
        reload_apply(hosted);
    } else if (has_time && hosted->saving.wanted && !hosted->saving.under_way) {
        saving_begin(hosted);
    } else if (hosted->schedule.running && hosted->host->now_us >= next_due_us(&hosted->schedule)) {
        start_tick(hosted);
    }
}

uint64_t hosted_advance(HostedMatch *hosted)
{
    if (hosted->busy) {
        return NEVER; /* its return wakes the host */
    }
    if (hosted->unsettled && hosted->match) {
        sessions_settle(hosted);
    }
    if (hosted->stage == HOSTED_ENDING) {
        if (!hosted->saving.under_way && !hosted->reloading.under_way) {
            hosted_dismantle(hosted);
        }
        return NEVER;
    }
    keep_schedule(hosted);
    start_next_turn(hosted);
    return hosted->schedule.running && !hosted->busy ? next_due_us(&hosted->schedule) : NEVER;
}
