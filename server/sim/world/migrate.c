/* Revision 1 kept a unit's fighting, lane, hop and stick in the table "minds". */
#include "rows.h"

#include "common/sections.h"

/* Its flags. Those of today's MindFlag are the rest, in the same order. */
enum {
    WAS_SWINGING = 1 << 0,
    WAS_AT_CELL = 1 << 1,
    WAS_STAGGERED = 1 << 2,
    WAS_SLID_EARLY = 1 << 3,
    WAS_HIT = 1 << 4,
    WAS_STEERED = 1 << 10,
    WAS_BUTTON = 1 << 11,
    WAS_TAPPED = 1 << 12,
    WAS_ON_LINE = 1 << 15,
    WAS_HAS_CELL = 1 << 16
};

/* A missing or short column reads as zero, as in any table. */
static uint32_t value_in(ByteReader minds, const char *field, size_t size, SimSlot slot)
{
    ByteReader column = section_find(minds, field);
    uint32_t value = 0;
    if (column.left >= slot * size) {
        memcpy(&value, column.data + (slot - 1) * size, size);
    }
    return value;
}

static Fighter fighter_in(ByteReader minds, SimSlot slot, uint32_t flags)
{
    return (Fighter){
        .ready_at = value_in(minds, "ready_at", 4, slot),
        .busy_until = value_in(minds, "busy_until", 4, slot),
        .hit_at = value_in(minds, "hit_at", 4, slot),
        .immune_until = value_in(minds, "immune_until", 4, slot),
        .attacker = value_in(minds, "attacker", 4, slot),
        .activity = flags & WAS_STAGGERED ? FIGHTER_STAGGERED
                    : flags & WAS_AT_CELL ? FIGHTER_SWINGING_AT_CELL
                                          : flags & WAS_SWINGING,
        .slid_early = (flags & WAS_SLID_EARLY) != 0,
        .was_hit = (flags & WAS_HIT) != 0,
    };
}

static void migrate_mind(ByteReader minds, SimWorld *world, SimSlot slot)
{
    Mind *mind = &world->brains.minds[slot];
    uint32_t flags = value_in(minds, "flags", 4, slot);
    uint32_t leg_or_cell = value_in(minds, "leg_done", 4, slot);
    mind->flags = (flags >> 5 & 0x1f) | (flags >> 13 & 3) << 5 | (flags >> 17 & 0x3f) << 7;
    world->combat.fighters[slot] = fighter_in(minds, slot, flags);
    if (flags & WAS_STEERED) {
        UNITS_OPEN_TABLE(&world->core, &world->orders.sticks);
        world->orders.sticks[slot] =
            (Stick){mind->post, .held = true, .button = (flags & WAS_BUTTON) != 0,
                    .tapped = (flags & WAS_TAPPED) != 0};
        mind->post = world->crowd.bodies[slot].position;
    }
    if (flags & WAS_HAS_CELL) {
        UNITS_OPEN_TABLE(&world->core, &world->travel.hops);
        world->travel.hops[slot] = (Hop){.cell = {leg_or_cell & UINT16_MAX, leg_or_cell >> 16},
                                         .ticks_left = value_in(minds, "hop_left", 2, slot),
                                         .came_from = value_in(minds, "came_from", 1, slot),
                                         .has_cell = true};
    }
    if (world->core.units[slot].route) {
        UNITS_OPEN_TABLE(&world->core, &world->travel.lanes);
        world->travel.lanes[slot] =
            (Lane){flags & WAS_HAS_CELL ? 0 : leg_or_cell, value_in(minds, "waypoint", 2, slot),
                   .on_line = (flags & WAS_ON_LINE) != 0};
    }
}

void migrate_minds(ByteReader tables, SimWorld *world)
{
    ByteReader minds = section_find(tables, "minds");
    read_varint(&minds, UINT32_MAX);
    bool old = !section_find(minds, "flags").failed;
    for (SimSlot slot = 1; old && slot < world->core.slot_end; slot++) {
        migrate_mind(minds, world, slot);
    }
}
