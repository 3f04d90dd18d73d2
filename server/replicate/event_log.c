#include "event_log.h"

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
        bool known = may_know(world, team, (SimTeamId)other);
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
                    &(Event){.kind = event->kind,
                             .team = event->team,
                             .unit = event->unit,
                             .amount = event->amount,
                             .index = event->index,
                             .has_place = event_info(event->kind)->flags & EVENT_PLACED,
                             .x = position_steps(event->at.x),
                             .y = position_steps(event->at.y),
                             .seat = event->seat});
}

static void add_cell_change(EventLog *log, EventBatch *batch, const SimWorld *world, SimTeamId team,
                            uint32_t index)
{
    ARRAY_PUSH(&log->changed_cells, index);
    if (log->changed_cells.count <= MAX_CELL_EVENTS) {
        uint32_t width = (uint32_t)sim_cells(world)->width, x = index % width, y = index / width;
        Cell cell;
        sim_team_cells(world, team, (int)x, (int)y, 1, &cell);
        Event event = {.kind = SIM_EVENT_CELL,
                       .team = WIRE_NO_TEAM,
                       .amount = class_view(&sim_defs(world)->classes[CLASS_GROUND], cell),
                       .index = cell_terrain(cell),
                       .has_place = true,
                       .x = x * POSITION_STEPS + POSITION_STEPS / 2,
                       .y = y * POSITION_STEPS + POSITION_STEPS / 2};
        batch_add_event(batch, sim_tick(world), &event);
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
                   .amount = seen->amount,
                   .index = seen->index};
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

static int compare_ids(const void *a, const void *b)
{
    SimUnitId first = *(const SimUnitId *)a, second = *(const SimUnitId *)b;
    return (first > second) - (first < second);
}

static bool was_sent(EventLog *log, const TeamSnapshot *snapshot, SimUnitId id)
{
    if (log->known.count == 0) {
        ARRAY_PUSH(&log->known, 0);
        for (uint32_t group = 0; group < snapshot->groups.count; group++) {
            const Block *block = &snapshot->groups.items[group].frame->block;
            for (uint32_t i = 0; i < block->count; i++) {
                ARRAY_PUSH(&log->known, block->fields[FIELD_ID][i]);
            }
        }
        qsort(log->known.items, log->known.count, sizeof id, compare_ids);
    }
    return bsearch(&id, log->known.items, log->known.count, sizeof id, compare_ids) != NULL;
}

static void keep_if_seen(EventLog *log, const SimWorld *world, const TeamSnapshot *snapshot,
                         SimEvent event)
{
    SimTeamId team = snapshot->team;
    SimSlot slot = sim_unit_slot(world, event.unit);
    /* One that is gone may have been hidden in plain sight. */
    bool seen = slot ? sim_team_sees_unit(world, team, slot)
                     : sim_team_sees_cell(world, team, (int)event.at.x, (int)event.at.y) &&
                           (!can_hide(sim_defs(world)) || was_sent(log, snapshot, event.unit));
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
                      ((int64_t)first->amount - second->amount) * (UINT16_MAX + 1) + first->index -
                          second->index};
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
        add_cell_change(log, batch, world, team, cells[i]);
    }
}

/* An event that is usually about a unit goes to friends when it is about a whole team. */
static EventAudience audience_of(const SimEvent *event)
{
    EventAudience audience = event_info(event->kind)->audience;
    return audience == TO_UNIT_VIEWERS && !event->unit ? TO_FRIENDS : audience;
}

void event_log_gather(EventLog *log, const SimWorld *world, const TeamSnapshot *snapshot)
{
    SimTeamId team = snapshot->team;
    bool sees_all = team == SIM_NO_TEAM, fogged = !sees_all && sim_defs(world)->fog;
    const CellMap *map = sim_cells(world);
    EventBatch notices = {.out = &log->notices}, cells = {.out = &log->cell_events},
               directors = {.out = &log->director_events};
    size_t count;
    for (const SimEvent *event = sim_events(world, &count); count-- > 0; event++) {
        EventAudience audience = audience_of(event);
        if (audience == TO_UNIT_VIEWERS && !sees_all) {
            keep_if_seen(log, world, snapshot, *event);
        } else if (audience == TO_UNIT_VIEWERS) {
            add_view_event(log, world, event);
        } else if (audience == TO_CELL_VIEWERS && !fogged) {
            uint32_t index = (uint32_t)((int)event->at.y * map->width + (int)event->at.x);
            add_cell_change(log, &cells, world, team, index);
        } else if (audience == TO_DIRECTORS && sees_all) {
            add_notice(&directors, world, team, event);
        } else if (audience == TO_EVERYONE ||
                   (audience == TO_FRIENDS && may_know(world, team, event->team))) {
            add_notice(&notices, world, team, event);
        }
    }
    add_fogged_view_events(log, world);
    if (fogged) {
        add_fogged_cells(log, &cells, world, team);
    }
    batch_end(&notices);
    batch_end(&cells);
    batch_end(&directors);
}

void event_log_clear(EventLog *log)
{
    log->notices.size = log->director_events.size = 0;
    log->known.count = 0;
    log->cell_events.size = 0;
    log->changed_cells.count = 0;
    log->view_events.count = 0;
    log->view_bytes.size = 0;
}

void event_log_free(EventLog *log)
{
    writer_free(&log->notices);
    writer_free(&log->director_events);
    writer_free(&log->cell_events);
    writer_free(&log->view_bytes);
    free(log->changed_cells.items);
    free(log->view_events.items);
    free(log->seen.items);
    free(log->known.items);
}
