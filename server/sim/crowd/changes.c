/* What the rest of the simulation does to bodies, and how the index hears of it. */
#include "crowd/index.h"

static void poke(CrowdIndex *index, Vec2 place)
{
    row_poke(&index->rows[(int)place.y], (uint64_t)1 << stir_bit(index, place.x));
}

/* For a body that keeps its place among the others. */
static void note_change(SimWorld *world, SimSlot slot)
{
    CrowdIndex *index = world->crowd.index;
    Vec2 place = world->bodies[slot].position;
    poke(index, place);
    index->rows[(int)place.y].unsorted |= (uint64_t)1 << stir_bit(index, place.x);
    index->unsorted = true;
}

static void note_misfiled(SimWorld *world, SimSlot slot)
{
    note_change(world, slot);
    ARRAY_PUSH(&world->crowd.index->misfiled, slot);
}

void crowd_add(SimWorld *world, SimSlot slot)
{
    CrowdIndex *index = world->crowd.index;
    while (index->row_of.count <= slot) {
        ARRAY_PUSH(&index->row_of, NOT_FILED);
        ARRAY_PUSH(&index->team_of, SIM_NO_TEAM);
    }
    const Unit *unit = &world->units[slot];
    Body *body = &world->bodies[slot];
    body->type = unit->type;
    body->radius = unit_type(world, slot)->radius;
    index->team_of.items[slot] = unit->life == LIFE_ALIVE ? unit->team : SIM_NO_TEAM;
    index->largest_radius = float_max(index->largest_radius, body->radius);
    note_misfiled(world, slot);
}

void crowd_note_death(SimWorld *world, SimSlot slot)
{
    world->crowd.index->team_of.items[slot] = SIM_NO_TEAM;
    if (world->bodies[slot].mode != BODY_STEERED) {
        crowd_set_mode(world, slot, BODY_IDLE);
    }
    note_change(world, slot);
}

void crowd_remove(SimWorld *world, SimSlot slot)
{
    note_misfiled(world, slot);
}

void crowd_teleport(SimWorld *world, SimSlot slot, Vec2 to)
{
    Body *body = &world->bodies[slot];
    note_misfiled(world, slot);
    body->position = to;
    if (body->mode != BODY_STEERED && !body_mode_walks(body->mode)) {
        body->aim = to;
    }
    note_misfiled(world, slot);
    unit_wake(world, slot);
}

void crowd_set_mode(SimWorld *world, SimSlot slot, BodyMode mode)
{
    Body *body = &world->bodies[slot];
    if (body->mode != mode && body->mode != BODY_BUILT) {
        if (!body_mode_walks(mode) || mode == BODY_SQUEEZING) {
            world->crowd.steering[slot] = (Steering){0};
        }
        body->mode = (uint8_t)mode;
        poke(world->crowd.index, body->position);
    }
}

void crowd_disturb(SimWorld *world, Vec2 cell, void (*check)(SimWorld *, SimSlot))
{
    CrowdIndex *index = world->crowd.index;
    /* One that was pressed against the cell may be free to go, though it did not overlap it. */
    float reach = index->largest_radius + 1;
    int last_row = int_min((int)(cell.y + reach), index->row_count - 1);
    for (int y = (int)float_max(cell.y - reach, 0); y <= last_row; y++) {
        Row *row = &index->rows[y];
        row_poke(row, stir_span(index, cell.x - reach, cell.x + reach));
        int segment = segment_at(index, cell.x - reach);
        uint32_t at = row->start + row_segments(index, y)[segment].start;
        for (; at < row->start + row->count && index->columns.x[at] <= cell.x + reach; at++) {
            check(world, index->columns.slot[at]);
        }
    }
}

float crowd_largest_radius(const SimWorld *world)
{
    return world->crowd.index->largest_radius;
}
