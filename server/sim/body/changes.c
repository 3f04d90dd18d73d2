/* What the rest of the simulation does to bodies, and how the index hears of it. */
#include "index.h"

static void mark_dirty(CrowdIndex *index, Vec2 place)
{
    row_mark_dirty(&index->rows[(int)place.y], (uint64_t)1 << stretch_bit(index, place.x));
}

/* For a body that keeps its place among the others. */
static void note_change(Crowd *crowd, SimSlot slot)
{
    CrowdIndex *index = crowd->index;
    Vec2 place = crowd->bodies[slot].position;
    mark_dirty(index, place);
    index->rows[(int)place.y].unsorted |= (uint64_t)1 << stretch_bit(index, place.x);
    index->unsorted = true;
}

static void note_displaced(Crowd *crowd, SimSlot slot)
{
    note_change(crowd, slot);
    ARRAY_PUSH(&crowd->index->displaced, slot);
    crowd->index->is_displaced.items[slot / 64] |= (uint64_t)1 << slot % 64;
}

void crowd_add(Crowd *crowd, SimSlot slot)
{
    CrowdIndex *index = crowd->index;
    while (index->row_of.count <= slot) {
        ARRAY_PUSH(&index->row_of, NO_ROW);
        ARRAY_PUSH(&index->team_of, SIM_NO_TEAM);
    }
    while (index->is_displaced.count <= slot / 64) {
        ARRAY_PUSH(&index->is_displaced, 0);
    }
    const Unit *unit = &crowd->core->units[slot];
    Body *body = &crowd->bodies[slot];
    body->type = unit->type;
    body->radius = unit_type(crowd->core, slot)->radius;
    index->team_of.items[slot] = unit->life == LIFE_ALIVE ? unit->team : SIM_NO_TEAM;
    index->largest_radius = float_max(index->largest_radius, body->radius);
    note_displaced(crowd, slot);
}

void crowd_note_death(Crowd *crowd, SimSlot slot)
{
    crowd->index->team_of.items[slot] = SIM_NO_TEAM;
    if (crowd->bodies[slot].mode != BODY_STEERED) {
        crowd_set_mode(crowd, slot, BODY_IDLE);
    }
    note_change(crowd, slot);
}

void crowd_remove(Crowd *crowd, SimSlot slot)
{
    note_displaced(crowd, slot);
}

void crowd_teleport(Crowd *crowd, SimSlot slot, Vec2 to)
{
    Body *body = &crowd->bodies[slot];
    note_displaced(crowd, slot);
    body->position = to;
    if (body->mode != BODY_STEERED && !body_mode_walks(body->mode)) {
        body->aim = to;
    }
    note_displaced(crowd, slot);
    unit_wake(crowd->core, slot);
}

void crowd_set_mode(Crowd *crowd, SimSlot slot, BodyMode mode)
{
    Body *body = &crowd->bodies[slot];
    if (body->mode != mode && body->mode != BODY_BUILT) {
        if (!body_mode_walks(mode)) {
            crowd->steering[slot] = (WalkerCourse){0};
        }
        body->mode = (uint8_t)mode;
        mark_dirty(crowd->index, body->position);
    }
}

void crowd_disturb(Crowd *crowd, Vec2 cell, void (*check)(Crowd *, SimSlot))
{
    CrowdIndex *index = crowd->index;
    /* One that was pressed against the cell may be free to go, though it did not overlap it. */
    float reach = index->largest_radius + 1;
    int last_row = int_min((int)(cell.y + reach), index->row_count - 1);
    for (int y = (int)float_max(cell.y - reach, 0); y <= last_row; y++) {
        Row *row = &index->rows[y];
        row_mark_dirty(row, stretch_span(index, cell.x - reach, cell.x + reach));
        int segment = segment_at(index, cell.x - reach);
        uint32_t at = row->start + row_segments(index, y)[segment].start;
        for (; at < row->start + row->count && index->columns.x[at] <= cell.x + reach; at++) {
            check(crowd, index->columns.slot[at]);
        }
    }
}

float crowd_largest_radius(const Crowd *crowd)
{
    return crowd->index->largest_radius;
}

SimEvent unit_event(const Crowd *crowd, SimEventKind kind, SimSlot slot)
{
    return (SimEvent){
        .tick = crowd->core->tick,
        .kind = (uint8_t)kind,
        .team = crowd->core->units[slot].team,
        .unit = unit_id(crowd->core, crowd->core->units[slot].ref),
        .at = crowd->bodies[slot].position,
    };
}
