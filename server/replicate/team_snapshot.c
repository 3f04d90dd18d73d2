#include "team_snapshot.h"

#include "common/integer.h"
#include "replicate/fog.h"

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

static bool view_if_seen(const TeamSnapshot *snapshot, const SimWorld *world, SimSlot slot,
                         SimUnitView *unit)
{
    bool seen = snapshot->team == SIM_NO_TEAM || sim_team_sees_unit(world, snapshot->team, slot);
    return seen && sim_unit_view(world, slot, unit);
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

typedef struct CaptureJob {
    TeamSnapshot *snapshot;
    const SimWorld *world;
    const SimWatchedRun *runs;
    const TypeDetails *types;
    SimTeamMask friends; /* whose private fields show */
} CaptureJob;

/* Reads the group's units, and drops those that are gone, hidden, reshaped or have moved on. */
static void read_group(const CaptureJob *job, UnitGroup *group, Block *block)
{
    TeamSnapshot *snapshot = job->snapshot;
    const Block *old = &group->frame->block;
    uint64_t left = snapshot->number >= group->leave_at ? group->leaving : 0, still_leaving = 0;
    uint32_t count = 0;
    block->details = (uint16_t)group->shape.details;
    for (uint32_t i = 0; i < old->count; i++) {
        SimSlot slot = group->slots[i];
        bool leaving = group->leaving >> i & 1;
        SimUnitView unit;
        if (!(left >> i & 1) && view_if_seen(snapshot, job->world, slot, &unit) &&
            unit.id == old->fields[FIELD_ID][i] &&
            job->types[unit.type].shape.key == group->shape.key) {
            uint32_t fields[FIELD_COUNT];
            quantise(&unit, job->friends, old->fields[FIELD_FACING][i], fields);
            block_set_unit(block, count, fields);
            if (group->shape.details > 0) {
                uint32_t details[BLOCK_MAX_DETAILS];
                details_read(&job->types[unit.type], job->world, slot,
                             job->friends >> unit.team & 1, details);
                block_set_details(block, count, details);
            }
            still_leaving |= leaving ? 1ull << count % BLOCK_MAX_UNITS : 0;
            group->slots[count++] = slot;
        } else if (!leaving) {
            snapshot->grouped.items[slot] = false;
        }
    }
    group->leaving = still_leaving;
    block->count = count;
    block->coarse = false;
}

static bool details_hold(const CaptureJob *job, const UnitGroup *group, uint32_t index)
{
    const Block *block = &group->frame->block;
    uint32_t details[BLOCK_MAX_DETAILS], differences = 0;
    details_read(&job->types[block->fields[FIELD_TYPE][index]], job->world, group->slots[index],
                 job->friends >> block->fields[FIELD_TEAM][index] & 1, details);
    for (uint32_t i = 0; i < group->shape.details; i++) {
        differences |= details[i] ^ block->fields[FIELD_COUNT + i][index];
    }
    return differences == 0;
}

/* True only if reading the group would give the frame that it has. */
static bool is_at_rest(const CaptureJob *job, const UnitGroup *group)
{
    SimTeamId team = job->snapshot->team;
    uint32_t count = group->frame->block.count;
    bool rests = !group->leaving;
    for (uint32_t i = 0; rests && i < count; i++) {
        rests = !job->runs[group->slots[i] / SIM_WATCH_RUN].changed;
    }
    SimTeamMask friends = friends_of(job->world, team);
    for (uint32_t i = 0; rests && team != SIM_NO_TEAM && i < count; i++) {
        rests = friends >> group->frame->block.fields[FIELD_TEAM][i] & 1 ||
                sim_team_sees_unit(job->world, team, group->slots[i]);
    }
    for (uint32_t i = 0; rests && group->shape.details > 0 && i < count; i++) {
        rests = details_hold(job, group, i);
    }
    return rests;
}

static BoundingBox bounds(const Block *block)
{
    BoundingBox box = BOX_EMPTY;
    for (uint32_t i = 0; i < block->count; i++) {
        box = box_join(box, box_at(block->fields[FIELD_X][i], block->fields[FIELD_Y][i]));
    }
    return box;
}

static void read_groups(void *argument, uint32_t task, uint32_t worker)
{
    const CaptureJob *capture = argument;
    TeamSnapshot *snapshot = capture->snapshot;
    uint32_t end = u32_min((task + 1) * GROUPS_PER_TASK, snapshot->groups.count);
    (void)worker;
    for (uint32_t index = task * GROUPS_PER_TASK; index < end; index++) {
        UnitGroup *group = &snapshot->groups.items[index];
        if (is_at_rest(capture, group)) {
            group->differs = false;
            continue;
        }
        Block block;
        read_group(capture, group, &block);
        group->differs = !blocks_equal(&block, &group->frame->block);
        if (group->differs) {
            block_copy(&group->next->block, &block);
            group->next->box = bounds(&block);
        }
    }
}

static void capture_groups(CaptureJob *job, const Executor *executor)
{
    TeamSnapshot *snapshot = job->snapshot;
    uint32_t tasks = (snapshot->groups.count + GROUPS_PER_TASK - 1) / GROUPS_PER_TASK;
    executor_run(executor, read_groups, job, tasks);
    snapshot->unit_count = 0;
    for (uint32_t index = 0; index < snapshot->groups.count; index++) {
        UnitGroup *group = &snapshot->groups.items[index];
        if (group->differs) {
            team_snapshot_set_frame(snapshot, index, group->next);
            group->next = frame_create(snapshot->pool, group->shape.details);
        }
        snapshot->unit_count += group->frame->block.count;
        snapshot->summaries.items[index].coded = 0;
    }
}

static void add_newcomer(const CaptureJob *job, SimSlot slot, const SimUnitView *unit)
{
    TeamSnapshot *snapshot = job->snapshot;
    const TypeDetails *type = &job->types[unit->type];
    Newcomer newcomer = {
        .shape = &type->shape, .slot = slot, .first_detail = snapshot->new_details.count};
    quantise(unit, job->friends, NO_FACING, newcomer.fields);
    if (type->shape.details > 0) {
        ARRAY_RESERVE(&snapshot->new_details, newcomer.first_detail + type->shape.details);
        details_read(type, job->world, slot, job->friends >> unit->team & 1,
                     snapshot->new_details.items + newcomer.first_detail);
        snapshot->new_details.count += type->shape.details;
    }
    ARRAY_PUSH(&snapshot->newcomers, newcomer);
    snapshot->grouped.items[slot] = true;
}

static void find_newcomers_in(const CaptureJob *job, SimSlot first, SimSlot end)
{
    const bool *grouped = job->snapshot->grouped.items;
    if (!memchr(grouped + first, false, end - first)) {
        return;
    }
    for (SimSlot slot = first; slot < end; slot++) {
        SimUnitView unit;
        if (!grouped[slot] && view_if_seen(job->snapshot, job->world, slot, &unit)) {
            add_newcomer(job, slot, &unit);
        }
    }
}

static void find_newcomers(const CaptureJob *job)
{
    TeamSnapshot *snapshot = job->snapshot;
    const SimWorld *world = job->world;
    SimSlot end = sim_slot_end(world);
    while (snapshot->grouped.count < end) {
        ARRAY_PUSH(&snapshot->grouped, false);
    }
    snapshot->newcomers.count = snapshot->new_details.count = 0;
    for (SimSlot first = 0; first < end; first += SIM_WATCH_RUN) {
        if (job->runs[first / SIM_WATCH_RUN].near_teams & job->friends) {
            find_newcomers_in(job, first, u32_min(first + SIM_WATCH_RUN, end));
        }
    }
    snapshot->unit_count += snapshot->newcomers.count;
}

void team_snapshot_capture(TeamSnapshot *snapshot, const SimWorld *world, const SimWatch *watch,
                           const TypeDetails *types, uint32_t number, const Executor *executor)
{
    snapshot->number = number;
    grouping_review(snapshot, sim_cells(world));
    CaptureJob job = {snapshot, world, sim_watch_runs(watch), types,
                      known_teams(world, snapshot->team)};
    capture_groups(&job, executor);
    find_newcomers(&job);
    grouping_admit(snapshot, sim_cells(world));
}

void team_snapshot_free(TeamSnapshot *snapshot)
{
    for (uint32_t i = 0; i < snapshot->groups.count; i++) {
        frame_release(snapshot->pool, snapshot->groups.items[i].frame);
        frame_release(snapshot->pool, snapshot->groups.items[i].next);
    }
    free(snapshot->groups.items);
    free(snapshot->summaries.items);
    free(snapshot->grouped.items);
    free(snapshot->newcomers.items);
    free(snapshot->new_details.items);
    free(snapshot->open_groups.items);
    free(snapshot->empty_groups.items);
}
