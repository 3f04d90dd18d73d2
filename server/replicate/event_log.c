#include "event_log.h"

#include "team_snapshot.h"

#include "replicate/fog.h"
#include "sim/standing.h"

void batch_end(EventBatch *batch)
{
    if (batch->begun) {
        message_end(batch->out, batch->begun);
        batch->begun = 0;
    }
}

void batch_add(EventBatch *batch, uint32_t tick, const uint8_t *event, size_t size)
{
    if (tick != batch->tick || batch->out->size - batch->begun + size > MESSAGE_BODY_MAX) {
        batch_end(batch);
    }
    if (!batch->begun) {
        batch->begun = message_begin(batch->out, MESSAGE_EVENTS);
        batch->tick = tick;
        write_varint(batch->out, tick);
    }
    write_bytes(batch->out, event, size);
}

static void batch_add_event(EventBatch *batch, uint32_t tick, const Event *event)
{
    uint8_t buffer[EVENT_MAX_SIZE];
    ByteWriter bytes = writer_over(buffer, sizeof buffer);
    event_write(&bytes, event);
    batch_add(batch, tick, bytes.data, bytes.size);
}

void write_team_standing(ByteWriter *out, const SimWorld *world, SimTeamId team)
{
    SimResult result = sim_result(world);
    Standing standing = {.wave = sim_wave(world), .team_count = sim_defs(world)->team_count};
    if (result.over) {
        standing.winners = result.winners;
        standing.result_tick = result.tick;
        copy_clipped(standing.ending, sizeof standing.ending, result.reason);
    }
    for (uint32_t other = 0; other < standing.team_count; other++) {
        SimTeamView view = sim_team_view(world, (SimTeamId)other);
        bool known = is_friend(world, team, (SimTeamId)other);
        standing.teams[other] =
            (TeamStanding){known ? view.gold : -1, known ? view.lives : -1, view.defeated};
    }
    standing_write(out, &standing);
}

static void add_notice(EventBatch *notices, const SimWorld *world, SimTeamId team,
                       const SimEvent *event)
{
    if (event->kind == SIM_EVENT_RESULT) {
        batch_end(notices);
        write_team_standing(notices->out, world, team);
    }
    batch_add_event(notices, event->tick,
                    &(Event){.kind = event->kind, .team = event->team, .amount = event->amount});
}

static void add_cell_change(EventLog *log, EventBatch *batch, uint32_t tick, const CellMap *map,
                            uint32_t index)
{
    ARRAY_PUSH(&log->changed_cells, index);
    if (log->changed_cells.count <= MAX_CELL_EVENTS) {
        Event event = {.kind = SIM_EVENT_CELL,
                       .team = WIRE_NO_TEAM,
                       .amount = map->cells[index],
                       .has_place = true,
                       .x = index % (uint32_t)map->width * POSITION_STEPS + POSITION_STEPS / 2,
                       .y = index / (uint32_t)map->width * POSITION_STEPS + POSITION_STEPS / 2};
        batch_add_event(batch, tick, &event);
    }
}

static BoundingBox box_of(Vec2 point)
{
    return box_at(position_steps(point.x), position_steps(point.y));
}

static void add_view_event(EventLog *log, const SimWorld *world, const SimEvent *seen)
{
    uint32_t flags = event_info(seen->kind)->flags;
    ViewEvent entry = {.box = box_of(seen->at),
                       .tick = seen->tick,
                       .start = (uint32_t)log->view_bytes.size,
                       .placed = flags & EVENT_PLACED,
                       .urgent = flags & EVENT_URGENT};
    Event event = {.kind = seen->kind,
                   .team = WIRE_NO_TEAM,
                   .unit = seen->unit,
                   .other = seen->other,
                   .amount = seen->amount};
    if (flags & EVENT_PLACED) {
        event.team = seen->team;
        event.has_place = true;
        event.x = entry.box.left;
        event.y = entry.box.top;
    }
    SimUnitView target;
    if (flags & EVENT_ANY_VIEW) {
        entry.box = (BoundingBox){0, 0, POSITION_MAX, POSITION_MAX};
    } else if (flags & EVENT_BOTH_ENDS && seen->other &&
               sim_unit_view(world, sim_unit_slot(world, seen->other), &target)) {
        entry.box = box_join(entry.box, box_of(target.position));
    }
    event_write(&log->view_bytes, &event);
    entry.size = (uint8_t)(log->view_bytes.size - entry.start);
    ARRAY_PUSH(&log->view_events, entry);
}

static void keep_if_seen(EventLog *log, const SimWorld *world, SimTeamId team, SimEvent event)
{
    SimSlot slot = sim_unit_slot(world, event.unit);
    bool seen = slot ? sim_team_sees_unit(world, team, slot)
                     : sim_team_sees_cell(world, team, (int)event.at.x, (int)event.at.y);
    if (seen || is_friend(world, team, event.team)) {
        event.other = id_if_seen(world, team, event.other);
        ARRAY_PUSH(&log->seen, event);
    }
}

static int compare_events(const void *a, const void *b)
{
    const SimEvent *first = a, *second = b;
    int64_t keys[] = {first->kind - second->kind, (int64_t)first->unit - second->unit,
                      (int64_t)first->other - second->other,
                      (int64_t)first->amount - second->amount};
    int64_t order = keys[0] ? keys[0] : keys[1] ? keys[1] : keys[2] ? keys[2] : keys[3];
    return (order > 0) - (order < 0);
}

/* The world raises events in the order of slots, which would tell of hidden units. */
static void add_fogged_view_events(EventLog *log, const SimWorld *world)
{
    if (log->seen.count > 1) {
        qsort(log->seen.items, log->seen.count, sizeof(SimEvent), compare_events);
    }
    for (uint32_t i = 0; i < log->seen.count; i++) {
        add_view_event(log, world, &log->seen.items[i]);
    }
    log->seen.count = 0;
}

static void add_fogged_cells(EventLog *log, EventBatch *batch, const SimWorld *world,
                             SimTeamId team)
{
    size_t count;
    const uint32_t *cells = sim_team_cell_changes(world, team, &count);
    for (size_t i = 0; i < count; i++) {
        add_cell_change(log, batch, sim_tick(world), sim_team_cells(world, team), cells[i]);
    }
}

void event_log_gather(EventLog *log, const SimWorld *world, SimTeamId team)
{
    bool fogged = team != SIM_NO_TEAM;
    const CellMap *map = sim_cells(world);
    EventBatch notices = {.out = &log->notices}, cells = {.out = &log->cell_events};
    size_t count;
    const SimEvent *events = sim_events(world, &count);
    for (const SimEvent *event = events; count-- > 0; event++) {
        EventAudience audience = event_info(event->kind)->audience;
        if (audience == TO_UNIT_VIEWERS && fogged) {
            keep_if_seen(log, world, team, *event);
        } else if (audience == TO_UNIT_VIEWERS) {
            add_view_event(log, world, event);
        } else if (audience == TO_CELL_VIEWERS && !fogged) {
            uint32_t index = (uint32_t)((int)event->at.y * map->width + (int)event->at.x);
            add_cell_change(log, &cells, event->tick, map, index);
        } else if (audience == TO_EVERYONE ||
                   (audience == TO_FRIENDS && is_friend(world, team, event->team))) {
            add_notice(&notices, world, team, event);
        }
    }
    if (fogged) {
        add_fogged_view_events(log, world);
        add_fogged_cells(log, &cells, world, team);
    }
    batch_end(&notices);
    batch_end(&cells);
}

void event_log_clear(EventLog *log)
{
    log->notices.size = 0;
    log->cell_events.size = 0;
    log->changed_cells.count = 0;
    log->view_events.count = 0;
    log->view_bytes.size = 0;
}

void event_log_free(EventLog *log)
{
    writer_free(&log->notices);
    writer_free(&log->cell_events);
    writer_free(&log->view_bytes);
    free(log->changed_cells.items);
    free(log->view_events.items);
    free(log->seen.items);
}
