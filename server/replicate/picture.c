#include "picture.h"

#include "common/integer.h"
#include "sim/fog.h"

#include <stdlib.h>

/* A facing is sent again only once it is this many steps out, or a jostled unit's would flicker. */
#define FACING_TOLERANCE 1.0f

enum {
    NO_FACING = FACING_STEPS,
    GROUPS_PER_TASK = 32
};

uint32_t position_steps(float cells)
{
    /* Not cells * 8 + 0.5 in a float, whose rounding could carry it to the next step. */
    uint32_t half_steps =
        (uint32_t)float_clamp(cells * (2 * POSITION_STEPS), 0, 2 * POSITION_MAX - 2);
    return (half_steps + 1) / 2;
}

/* In steps, from 0 to a whole turn, and good to a twentieth of one. */
static float direction_angle(Vec2 direction)
{
    const float eighth = FACING_STEPS / 8.0f;
    float x = fabsf(direction.x), y = fabsf(direction.y);
    float slope = float_min(x, y) / float_max(float_max(x, y), 1e-6f);
    float angle = slope * eighth * (1.3476f - 0.3476f * slope);
    angle = y > x ? 2 * eighth - angle : angle;
    angle = direction.x < 0 ? 4 * eighth - angle : angle;
    return direction.y < 0 ? 8 * eighth - angle : angle;
}

static uint32_t facing_steps(Vec2 direction, uint32_t previous)
{
    float angle = direction_angle(direction);
    float off = fabsf(angle - (float)previous);
    bool holds = (previous != NO_FACING) & (float_min(off, FACING_STEPS - off) < FACING_TOLERANCE);
    return holds ? previous : (uint32_t)(angle + 0.5f) % FACING_STEPS;
}

static bool see_unit(const Picture *picture, const SimWorld *world, SimSlot slot, SimUnitView *unit)
{
    bool seen = picture->team == SIM_NO_TEAM || sim_team_sees_unit(world, picture->team, slot);
    return seen && sim_unit_view(world, slot, unit);
}

static SimTeamMask friends_of(const Picture *picture, const SimWorld *world)
{
    return picture->team == SIM_NO_TEAM ? UINT32_MAX
                                        : sim_defs(world)->teams[picture->team].friends;
}

/* An enemy's stance does not show. */
static inline void quantise(const SimUnitView *unit, SimTeamMask friends, uint32_t old_facing,
                            uint32_t fields[FIELD_COUNT])
{
    bool friendly = friends >> unit->team & 1;
    fields[FIELD_X] = position_steps(unit->position.x);
    fields[FIELD_Y] = position_steps(unit->position.y);
    fields[FIELD_FACING] = facing_steps(unit->facing, old_facing);
    fields[FIELD_FLAGS] = (unit->dead ? UNIT_FLAG_DEAD : 0) | (friendly ? unit->stance : 0)
                                                                  << UNIT_STANCE_SHIFT;
#define COPY(column, bits, Type, member, flags) \
    fields[column] = friendly || !((flags)&FOR_FRIENDS) ? (uint32_t)unit->member : 0;
    UNIT_PLAIN_FIELDS(COPY)
}

/* Reads the group's units, and drops those that are gone, hidden or have moved on. */
static void read_group(Picture *picture, const SimWorld *world, Group *group, Block *block)
{
    const Block *old = &group->frame->block;
    SimTeamMask friends = friends_of(picture, world);
    uint64_t left = picture->number >= group->leave_at ? group->leaving : 0, still_leaving = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < old->count; i++) {
        SimSlot slot = group->slots[i];
        bool leaving = group->leaving >> i & 1;
        SimUnitView unit;
        if (!(left >> i & 1) && see_unit(picture, world, slot, &unit) &&
            unit.id == old->fields[FIELD_ID][i]) {
            uint32_t fields[FIELD_COUNT];
            quantise(&unit, friends, old->fields[FIELD_FACING][i], fields);
            block_set_unit(block, count, fields);
            still_leaving |= leaving ? 1ull << count % BLOCK_MAX_UNITS : 0;
            group->slots[count++] = slot;
        } else if (!leaving) {
            picture->housed.items[slot] = false;
        }
    }
    group->leaving = still_leaving;
    block->count = count;
    block->coarse = false;
}

static Box bounds(const Block *block)
{
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < block->count; i++) {
        box = box_join(box, box_at(block->fields[FIELD_X][i], block->fields[FIELD_Y][i]));
    }
    return box;
}

typedef struct Capture {
    Picture *picture;
    const SimWorld *world;
} Capture;

static void read_groups(void *argument, uint32_t task, uint32_t worker)
{
    const Capture *capture = argument;
    Picture *picture = capture->picture;
    uint32_t end = u32_min((task + 1) * GROUPS_PER_TASK, picture->groups.count);
    (void)worker;
    for (uint32_t index = task * GROUPS_PER_TASK; index < end; index++) {
        Group *group = &picture->groups.items[index];
        Block block;
        read_group(picture, capture->world, group, &block);
        group->differs = !blocks_equal(&block, &group->frame->block);
        if (group->differs) {
            group->next->block = block;
            group->next->box = bounds(&block);
        }
    }
}

static void capture_groups(Picture *picture, const SimWorld *world, const Executor *executor)
{
    uint32_t tasks = (picture->groups.count + GROUPS_PER_TASK - 1) / GROUPS_PER_TASK;
    executor_run(executor, read_groups, &(Capture){picture, world}, tasks);
    picture->unit_count = 0;
    for (uint32_t index = 0; index < picture->groups.count; index++) {
        Group *group = &picture->groups.items[index];
        if (group->differs) {
            picture_set_frame(picture, index, group->next);
            group->next = frame_create(picture->pool);
        }
        picture->unit_count += group->frame->block.count;
        picture->outlines.items[index].encodings = 0;
    }
}

static void find_newcomers(Picture *picture, const SimWorld *world)
{
    SimSlot end = sim_slot_end(world);
    while (picture->housed.count < end) {
        ARRAY_PUSH(&picture->housed, false);
    }
    picture->newcomers.count = 0;
    for (SimSlot slot = 1; slot < end; slot++) {
        SimUnitView unit;
        if (!picture->housed.items[slot] && see_unit(picture, world, slot, &unit)) {
            Newcomer newcomer = {.slot = slot};
            quantise(&unit, friends_of(picture, world), NO_FACING, newcomer.fields);
            ARRAY_PUSH(&picture->newcomers, newcomer);
            picture->housed.items[slot] = true;
        }
    }
    picture->unit_count += picture->newcomers.count;
}

void picture_capture(Picture *picture, const SimWorld *world, uint32_t number,
                     const Executor *executor)
{
    picture->number = number;
    grouping_review(picture, sim_cells(world));
    capture_groups(picture, world, executor);
    find_newcomers(picture, world);
    grouping_admit(picture, sim_cells(world));
}

void picture_free(Picture *picture)
{
    for (uint32_t i = 0; i < picture->groups.count; i++) {
        frame_release(picture->pool, picture->groups.items[i].frame);
        frame_release(picture->pool, picture->groups.items[i].next);
    }
    free(picture->groups.items);
    free(picture->outlines.items);
    free(picture->housed.items);
    free(picture->newcomers.items);
    free(picture->open_groups.items);
    free(picture->empty_groups.items);
}
