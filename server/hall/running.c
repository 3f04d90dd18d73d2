/* An open room's turns: ticks on time, and saves and reloads in the gaps between them. */
#include "internal.h"

#include "report/trace.h"
#include "store/recorder.h"

void room_lend(Room *room, void (*work)(void *), void (*finish)(void *), void *argument)
{
    room->busy = true;
    room->busy_since_us = room->hall->now_us;
    room->just_ticked = false;
    room->turn = (Task){.work = work, .finish = finish, .argument = argument};
    task_start(room->hall, room->hall->tasks.ticks, &room->turn);
}

void room_take_back(Room *room)
{
    room->busy = false;
    room_refresh_status(room);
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

void room_refresh_status(Room *room)
{
    MatchStatus status = match_status(room->match);
    add_growth(&room->hall->counters.match, &status.counters, &room->status.counters);
    if (status.phase != room->status.phase && room->stage == ROOM_OPEN) {
        log_write(room->hall->log, LOG_INFO, room->name, "%s at tick %u",
                  match_phase_name(status.phase), status.tick);
    }
    room->status = status;
}

void room_report_loss(Room *room, bool *reported, const Error *err)
{
    if (!*reported) {
        log_write(room->hall->log, LOG_ERROR, room->name, "%s", err->text);
    }
    *reported = true;
}

void room_ticked(void *context, const SimWorld *world, const SimCommand *commands, size_t count)
{
    Room *room = context;
    Error err;
    if (room->trace && !trace_tick(room->trace, world, &err)) {
        room_report_loss(room, &room->trace_failed, &err);
    }
    if (room->recorder && !recorder_tick(room->recorder, world, commands, count, &err)) {
        room_report_loss(room, &room->recorder_failed, &err);
    }
}

static uint64_t next_due_us(const Schedule *schedule)
{
    return schedule->start_us + schedule->next * SECOND_US / schedule->rate;
}

static void run_tick(void *argument)
{
    Room *room = argument;
    const Hall *hall = room->hall;
    room->tick_began_us = hall->config.clock_us();
    inbox_deliver(room->match, &room->delivery);
    match_tick(room->match, hall->tasks.ticks ? pool_executor(hall->tasks.ticks) : NULL);
    room->tick_ended_us = hall->config.clock_us();
}

/* A guest with an unsettled change has a connection, if any, that this output was not made for. */
static bool is_listening(const Guest *guest)
{
    return guest && guest->connection && guest->change == GUEST_SETTLED;
}

static void send_output(Room *room)
{
    MatchOutput output = match_output(room->match);
    Guest *guest = NULL;
    for (uint32_t i = 0; i < output.packet_count; i++) {
        const MatchPacket *packet = &output.packets[i];
        if (!guest || guest->member != packet->to) {
            guest = guest_find(room, packet->to);
        }
        if (is_listening(guest)) {
            net_send(guest->connection, packet->channel, packet->data, packet->size);
        }
    }
    for (uint32_t i = 0; i < output.dismissal_count; i++) {
        guest = guest_find(room, output.dismissals[i].member);
        if (is_listening(guest)) {
            guest_dismiss(guest, output.dismissals[i].reason, NULL);
        }
    }
}

static void finish_tick(void *argument)
{
    Room *room = argument;
    send_output(room);
    load_count_tick(room->hall, room->tick_ended_us - room->tick_began_us,
                    room->tick_ended_us > next_due_us(&room->schedule));
    room_take_back(room);
    room->just_ticked = true;
}

static void start_tick(Room *room)
{
    Hall *hall = room->hall;
    Schedule *schedule = &room->schedule;
    uint64_t behind = (hall->now_us - next_due_us(schedule)) * schedule->rate / SECOND_US;
    uint64_t skipped = behind > HALL_CATCH_UP_TICKS ? behind - HALL_CATCH_UP_TICKS : 0;
    hall->counters.ticks_skipped += skipped;
    schedule->next += skipped + 1;

    ByteWriter spare = room->delivery;
    room->delivery = room->inbox;
    room->inbox = spare;
    for (uint32_t i = 0; i < room->guests.count; i++) {
        room->guests.items[i]->queued_bytes = 0;
    }
    room_lend(room, run_tick, finish_tick, room);
}

static void keep_schedule(Room *room)
{
    const MatchStatus *status = &room->status;
    bool attended = status->players + status->spectators + status->directors > 0;
    if (!attended && room->schedule.running) {
        room->empty_since_us = room->hall->now_us;
    }
    if (attended != room->schedule.running || status->tick_rate != room->schedule.rate) {
        room->schedule = (Schedule){attended, status->tick_rate, room->hall->now_us, 0};
    }
}

static void start_next_turn(Room *room)
{
    /* Right after a tick there is the most time before the next. */
    bool has_time = room->just_ticked || !room->schedule.running;
    room->just_ticked = false;
    if (has_time && room->reloading.next) {
        reload_apply(room);
    } else if (has_time && room->saving.wanted && !room->saving.under_way) {
        saving_begin(room);
    } else if (room->schedule.running && room->hall->now_us >= next_due_us(&room->schedule)) {
        start_tick(room);
    }
}

uint64_t room_advance(Room *room)
{
    if (room->busy) {
        return NEVER; /* its return wakes the hall */
    }
    if (room->unsettled && room->match) {
        guests_settle(room);
    }
    if (room->stage == ROOM_ENDING) {
        if (!room->saving.under_way && !room->reloading.under_way) {
            room_dismantle(room);
        }
        return NEVER;
    }
    keep_schedule(room);
    start_next_turn(room);
    return room->schedule.running && !room->busy ? next_due_us(&room->schedule) : NEVER;
}
