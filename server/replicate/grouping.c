/*
 * Which units share a block. Compact groups let a client take only what it is looking at, but a
 * unit that changes groups has to be sent whole again, so groups are left alone until they are far
 * out.
 */
#include "team_snapshot.h"

#include "common/integer.h"

#include <stdlib.h>

enum {
    LEAST_SPAN = 40 * POSITION_STEPS,
    SMALL_SHARE = 5,    /* a group that is no fuller than one part in this many may merge */
    REVIEW_SECONDS = 2, /* also how long a unit is listed twice: longer than far blocks wait */
    GROUPS_PER_CHANGE = 128,
    NO_GROUP = BLOCK_MAX_INDEX + 1
};

void team_snapshot_set_frame(TeamSnapshot *snapshot, uint32_t group, Frame *frame)
{
    frame_release(snapshot->pool, snapshot->groups.items[group].frame);
    snapshot->groups.items[group].frame = frame;
    snapshot->summaries.items[group] =
        (GroupSummary){.serial = frame->serial, .box = frame->box, .changed = snapshot->number};
}

/* How wide a group may be made: wider where units are few, or most would hold only one. */
static int span_limit(const TeamSnapshot *snapshot, const CellMap *map)
{
    float area_each = (float)map->width * (float)map->height / (float)(snapshot->unit_count + 1);
    return int_max(LEAST_SPAN, (int)sqrtf(area_each * BLOCK_SAFE_UNITS / 2) * POSITION_STEPS);
}

/* The span that the group would have with more units, or INT32_MAX if it cannot take them. */
static int span_with(const UnitGroup *group, SimTeamId team, const BlockShape *shape,
                     BoundingBox box, uint32_t count)
{
    uint32_t has = group->frame->block.count;
    bool may = group->team == team && group->shape.key == shape->key && !group->leaving && has &&
               has + count <= shape->capacity;
    return may ? box_span(box_join(group->frame->box, box)) : INT32_MAX;
}

static void mark_leaving(TeamSnapshot *snapshot, UnitGroup *group, uint64_t units)
{
    group->leaving = units;
    group->leave_at = snapshot->number + REVIEW_SECONDS * snapshot->per_second;
    for (uint32_t i = 0; i < group->frame->block.count; i++) {
        snapshot->grouped.items[group->slots[i]] = !(units >> i & 1);
    }
}

static uint64_t find_strays(const Block *block, int reach)
{
    const uint32_t *xs = block->fields[FIELD_X], *ys = block->fields[FIELD_Y];
    uint64_t fewest = UINT64_MAX;
    /* Tries a few units as the centre: the mean of a group that has split lies where nobody is. */
    for (uint32_t centre = 0; centre < block->count; centre += 7) {
        uint64_t strays = 0;
        for (uint32_t i = 0; i < block->count; i++) {
            int distance = int_max(abs((int)(xs[i] - xs[centre])), abs((int)(ys[i] - ys[centre])));
            strays |= (uint64_t)(distance > reach) << i;
        }
        fewest = __builtin_popcountll(strays) < __builtin_popcountll(fewest) ? strays : fewest;
    }
    return fewest;
}

static bool can_merge(const TeamSnapshot *snapshot, const UnitGroup *small, int limit)
{
    for (uint32_t i = 0; i < snapshot->groups.count; i++) {
        const UnitGroup *other = &snapshot->groups.items[i];
        if (other != small && span_with(other, small->team, &small->shape, small->frame->box,
                                        small->frame->block.count) <= limit) {
            return true;
        }
    }
    return false;
}

static uint64_t units_to_move(const TeamSnapshot *snapshot, const UnitGroup *group, int limit)
{
    const Block *block = &group->frame->block;
    if (box_span(group->frame->box) > 2 * limit) {
        return find_strays(block, limit * 2 / 3);
    }
    if (block->count > 0 && block->count <= group->shape.capacity / SMALL_SHARE &&
        can_merge(snapshot, group, limit)) {
        return ((uint64_t)1 << block->count) - 1;
    }
    return 0;
}

void grouping_review(TeamSnapshot *snapshot, const CellMap *map)
{
    uint32_t cycle = REVIEW_SECONDS * snapshot->per_second;
    uint32_t changes = 1 + snapshot->groups.count / GROUPS_PER_CHANGE;
    for (uint32_t i = snapshot->number % cycle; i < snapshot->groups.count && changes; i += cycle) {
        UnitGroup *group = &snapshot->groups.items[i];
        /* One that is at rest costs nothing as it is. */
        bool moving = snapshot->number - snapshot->summaries.items[i].changed <= 1;
        uint64_t units = moving && !group->leaving
                             ? units_to_move(snapshot, group, span_limit(snapshot, map))
                             : 0;
        if (units) {
            mark_leaving(snapshot, group, units);
            changes--;
        }
    }
}

/* How far along a Hilbert curve through the largest map a cell lies. */
static uint32_t curve_distance(uint32_t x, uint32_t y)
{
    uint32_t distance = 0;
    for (uint32_t side = MAP_MAX_SIDE / 2; side > 0; side /= 2) {
        bool right = x & side, low = y & side;
        distance += side * side * ((right ? 3 : 0) ^ low);
        if (!low) {
            uint32_t mirror = right ? UINT32_MAX : 0, old_x = x;
            x = y ^ mirror;
            y = old_x ^ mirror;
        }
    }
    return distance;
}

static int compare_newcomers(const void *a, const void *b)
{
    const Newcomer *one = a, *other = b;
    bool alike = one->shape->key == other->shape->key;
    uint64_t first = alike ? one->place : one->shape->key,
             second = alike ? other->place : other->shape->key;
    return (first > second) - (first < second);
}

/* Ids break ties, not slots, whose order would tell of hidden units. */
static void sort_newcomers(TeamSnapshot *snapshot)
{
    for (uint32_t i = 0; i < snapshot->newcomers.count; i++) {
        const uint32_t *fields = snapshot->newcomers.items[i].fields;
        uint64_t distance =
            curve_distance(fields[FIELD_X] / POSITION_STEPS, fields[FIELD_Y] / POSITION_STEPS);
        snapshot->newcomers.items[i].place =
            (uint64_t)fields[FIELD_TEAM] << 56 | distance << 32 | fields[FIELD_ID];
    }
    qsort(snapshot->newcomers.items, snapshot->newcomers.count, sizeof(Newcomer),
          compare_newcomers);
}

static void list_vacancies(TeamSnapshot *snapshot)
{
    snapshot->open_groups.count = 0;
    snapshot->empty_groups.count = 0;
    for (uint32_t i = snapshot->groups.count; i-- > 0;) {
        uint32_t count = snapshot->groups.items[i].frame->block.count;
        if (count == 0) {
            ARRAY_PUSH(&snapshot->empty_groups, i);
        } else if (count < snapshot->groups.items[i].shape.capacity) {
            ARRAY_PUSH(&snapshot->open_groups, i);
        }
    }
}

void grouping_add_empty(TeamSnapshot *snapshot)
{
    ARRAY_PUSH(&snapshot->groups, (UnitGroup){.next = frame_create(snapshot->pool, 0)});
    ARRAY_PUSH(&snapshot->summaries, (GroupSummary){0});
    team_snapshot_set_frame(snapshot, snapshot->groups.count - 1, frame_create(snapshot->pool, 0));
}

static uint32_t open_group(TeamSnapshot *snapshot, SimTeamId team, const BlockShape *shape)
{
    if (snapshot->empty_groups.count == 0) {
        ARRAY_PUSH(&snapshot->empty_groups, snapshot->groups.count);
        grouping_add_empty(snapshot);
    }
    uint32_t index = snapshot->empty_groups.items[--snapshot->empty_groups.count];
    UnitGroup *group = &snapshot->groups.items[index];
    group->team = team;
    group->shape = *shape;
    frame_release(snapshot->pool, group->next);
    group->next = frame_create(snapshot->pool, shape->details);
    team_snapshot_set_frame(snapshot, index, frame_create(snapshot->pool, shape->details));
    ARRAY_PUSH(&snapshot->open_groups, index);
    return index;
}

static uint32_t choose_group(TeamSnapshot *snapshot, SimTeamId team, const BlockShape *shape,
                             BoundingBox place, int limit)
{
    uint32_t best = NO_GROUP, still_open = 0;
    for (uint32_t i = 0; i < snapshot->open_groups.count; i++) {
        uint32_t index = snapshot->open_groups.items[i];
        const UnitGroup *group = &snapshot->groups.items[index];
        int span = span_with(group, team, shape, place, 1);
        if (span <= limit) {
            best = index;
            limit = span;
        }
        if (group->frame->block.count < group->shape.capacity) {
            snapshot->open_groups.items[still_open++] = index;
        }
    }
    snapshot->open_groups.count = still_open;
    return best != NO_GROUP ? best : open_group(snapshot, team, shape);
}

static void add_to_group(TeamSnapshot *snapshot, uint32_t index, const Newcomer *newcomer,
                         BoundingBox place)
{
    UnitGroup *group = &snapshot->groups.items[index];
    GroupSummary *summary = &snapshot->summaries.items[index];
    if (summary->changed != snapshot->number) {
        Frame *copy = frame_create(snapshot->pool, group->shape.details);
        block_copy(&copy->block, &group->frame->block);
        copy->box = group->frame->box;
        team_snapshot_set_frame(snapshot, index, copy);
    }
    Block *block = &group->frame->block;
    block_set_unit(block, block->count, newcomer->fields);
    if (block->details > 0) {
        block_set_details(block, block->count,
                          snapshot->new_details.items + newcomer->first_detail);
    }
    group->slots[block->count++] = newcomer->slot;
    summary->box = group->frame->box = box_join(group->frame->box, place);
}

void grouping_admit(TeamSnapshot *snapshot, const CellMap *map)
{
    if (snapshot->newcomers.count == 0) {
        return;
    }
    sort_newcomers(snapshot);
    list_vacancies(snapshot);
    int limit = span_limit(snapshot, map);
    uint32_t group = NO_GROUP;
    for (uint32_t i = 0; i < snapshot->newcomers.count; i++) {
        const Newcomer *newcomer = &snapshot->newcomers.items[i];
        SimTeamId team = (SimTeamId)newcomer->fields[FIELD_TEAM];
        BoundingBox place = box_at(newcomer->fields[FIELD_X], newcomer->fields[FIELD_Y]);
        if (group == NO_GROUP ||
            span_with(&snapshot->groups.items[group], team, newcomer->shape, place, 1) > limit) {
            group = choose_group(snapshot, team, newcomer->shape, place, limit);
        }
        add_to_group(snapshot, group, newcomer, place);
    }
}
