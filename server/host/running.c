/* An open match's turns: ticks on time, and saves and reloads in the gaps between them. */
#include "internal.h"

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

/* With an unsettled change, its connection is not the one that this output was made for. */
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
    hosted->ticking = false;
    load_count_tick(hosted, hosted->tick_ended_us - hosted->tick_began_us,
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
    hosted->late_ticks += skipped;
    schedule->next += skipped + 1;

    ByteWriter spare = hosted->delivery;
    hosted->delivery = hosted->inbox;
    hosted->inbox = spare;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        hosted->sessions.items[i]->queued_bytes = 0;
    }
    hosted->ticking = true;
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
    } else if (has_time && hosted->status.restart_asked) {
        restart_begin(hosted);
    } else if (has_time && hosted->saving.wanted && !hosted->saving.under_way) {
        saving_begin(hosted);
    } else if (hosted->schedule.running && hosted->host->now_us >= next_due_us(&hosted->schedule)) {
        start_tick(hosted);
    }
}

uint64_t hosted_advance(HostedMatch *hosted)
{
    if (!hosted->busy && hosted->unsettled && hosted->match) {
        sessions_settle(hosted);
    }
    if (hosted->stage == HOSTED_ENDING) {
        hosted_wind_down(hosted);
    }
    if (hosted->busy || hosted->stage == HOSTED_ENDING) {
        return NEVER; /* the end of its task wakes the host */
    }
    if (hosted->reloading.unchecked && !hosted->reloading.under_way) {
        reload_begin(hosted);
    }
    keep_schedule(hosted);
    start_next_turn(hosted);
    return hosted->schedule.running && !hosted->busy ? next_due_us(&hosted->schedule) : NEVER;
}
