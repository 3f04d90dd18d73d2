/* Works out a unit's stats from its type and statuses, once for each combination that occurs. */
#include "internal.h"

#include "common/sort.h"

static const double LARGEST_DISTANCE = 2 * MAP_MAX_SIDE, FASTEST = 1000;

static double modified(SimModifier by, double base, double least, double most)
{
    double value = (base + by.plus) * by.times;
    return value > most ? most : value > least ? value : least;
}

static SimWeapon modified_weapon(const UnitStats *block, SimWeapon weapon)
{
    float range = (float)modified(block->range, weapon.range, 0, LARGEST_DISTANCE);
    weapon.reach = range == weapon.range ? weapon.reach : range + (weapon.reach - weapon.range);
    weapon.range = range;
    weapon.damage =
        (int32_t)round_half_up(modified(block->damage, weapon.damage, 0, SIM_MAX_VALUE));
    weapon.cooldown =
        (uint32_t)round_half_up(modified(block->cooldown, weapon.cooldown, 1, INT32_MAX));
    return weapon;
}

SimWeapon stats_weapon(const Stats *stats, const UnitStats *block, uint32_t number)
{
    const SimBehaviour *behaviour = &stats->defs->types[block->type].behaviour;
    return number ? modified_weapon(block, behaviour->weapons.items[number - 1]) : block->weapon;
}

int32_t stats_reduce_damage(const UnitStats *block, int32_t damage, uint32_t kind)
{
    if (!block->defended || damage <= 0) {
        return damage;
    }
    /* To six places, which undoes the error of keeping a share such as 0.3 in a float. */
    double share = round_half_up((1 - (double)block->resist[kind]) * 1e6) / 1e6;
    double left = (damage - (kind == SIM_DAMAGE_PHYSICAL ? (double)block->armor : 0)) * share;
    return share <= 0             ? 0
           : left < 1             ? 1
           : left > SIM_MAX_VALUE ? SIM_MAX_VALUE
                                  : (int32_t)round_half_up(left);
}

static void add_status(UnitStats *block, SimModifier *totals, const SimStatus *status,
                       uint32_t stacks)
{
    sim_tags_join(&block->tags, &status->tags);
    block->disables |= status->disables;
    block->hooked |= status->hooks.events;
    for (uint32_t i = 0; i < status->modifiers.count; i++) {
        SimModifier modifier = status->modifiers.items[i], *total = &totals[modifier.stat];
        total->plus += modifier.plus * stacks;
        /* It stops short of infinity, which a later factor of zero would turn into NaN. */
        for (uint32_t stack = 0; stack < stacks; stack++) {
            total->times =
                total->times > 1e100 ? 1e100 * modifier.times : total->times * modifier.times;
        }
    }
}

static void modify_senses(UnitStats *block, const SimModifier *totals, const SimType *type)
{
    const SimBehaviour *behaviour = &type->behaviour;
    float base = behaviour->sees_its_range ? block->weapon.range : behaviour->sight;
    block->sight = (float)modified(totals[SIM_STAT_SIGHT], base, 0, LARGEST_DISTANCE);
    block->lose_sight = block->sight == behaviour->sight
                            ? behaviour->lose_sight
                            : block->sight + (behaviour->lose_sight - behaviour->sight);
    block->detect = (float)modified(totals[SIM_STAT_DETECT], type->detect, 0, LARGEST_DISTANCE);
}

static void modify_defences(UnitStats *block, const SimModifier *totals, const SimType *type)
{
    block->hp = (int32_t)round_half_up(modified(totals[SIM_STAT_HP], type->hp, 1, SIM_MAX_VALUE));
    block->armor =
        (float)modified(totals[SIM_STAT_ARMOR], type->armor, -SIM_MAX_VALUE, SIM_MAX_VALUE);
    block->defended = block->armor != 0;
    for (uint32_t kind = 0; kind < SIM_MAX_DAMAGE_KINDS; kind++) {
        block->resist[kind] =
            (float)modified(totals[SIM_STAT_RESIST + kind], type->resist[kind], -100, 1);
        block->defended |= block->resist[kind] != 0;
    }
}

/* It sees nothing, or a row of sites would scout the map. */
static void make_site(UnitStats *block)
{
    block->is_site = true;
    block->disables = SIM_DISABLE_MOVE | SIM_DISABLE_ATTACK | SIM_DISABLE_CAST;
    block->sight = block->lose_sight = block->detect = 0;
    sim_tags_add(&block->tags, SIM_TAG_SITE);
}

/* `statuses` has each one's id above its stacks, in order, so that no history changes a rounding.
 */
static UnitStats make_block(const SimDefs *defs, SimTypeId id, const uint64_t *statuses,
                            uint32_t count)
{
    const SimType *type = &defs->types[id];
    UnitStats block = {.type = id, .tags = type->tags, .hooked = type->hooks.events};
    SimModifier totals[SIM_STAT_COUNT];
    for (SimStat stat = 0; stat < SIM_STAT_COUNT; stat++) {
        totals[stat] = (SimModifier){stat, .plus = 0, .times = 1};
    }
    for (uint32_t i = 0; i < count; i++) {
        add_status(&block, totals, &defs->language.statuses.items[statuses[i] >> 32],
                   (uint32_t)statuses[i]);
    }
    block.damage = totals[SIM_STAT_DAMAGE];
    block.range = totals[SIM_STAT_RANGE];
    block.cooldown = totals[SIM_STAT_COOLDOWN];
    if (type->behaviour.armed) {
        block.weapon = modified_weapon(&block, type->behaviour.weapon);
    }
    if (type->speed > 0 && !(block.disables & SIM_DISABLE_MOVE)) {
        block.speed = (float)modified(totals[SIM_STAT_SPEED], type->speed, 0,
                                      (float)(FASTEST / defs->tick_rate));
    }
    block.expected_speed = float_max(block.speed, type->speed);
    modify_senses(&block, totals, type);
    modify_defences(&block, totals, type);
    return block;
}

static void add_block(Stats *stats, UnitStats block)
{
    stats->largest_detect = float_max(stats->largest_detect, block.detect);
    ARRAY_PUSH(&stats->blocks, block);
}

static uint32_t *bucket_for(const Stats *stats, uint64_t key)
{
    for (uint64_t at = key;; at++) {
        uint32_t *bucket = &stats->buckets[at & (stats->bucket_count - 1)];
        if (!*bucket || stats->blocks.items[*bucket].key == key) {
            return bucket;
        }
    }
}

static void size_buckets(Stats *stats, uint32_t count)
{
    free(stats->buckets);
    stats->buckets = memory_alloc(count, sizeof *stats->buckets);
    stats->bucket_count = count;
    for (uint32_t block = stats->defs->type_count; block < stats->blocks.count; block++) {
        *bucket_for(stats, stats->blocks.items[block].key) = block;
    }
}

static uint32_t find_block(Stats *stats, SimSlot slot)
{
    SimTypeId type = stats->core->units[slot].type;
    uint64_t statuses[2 * SIM_MAX_TAGS], key = 0;
    uint32_t count = 0;
    EACH_STATUS(node, stats, slot)
    {
        statuses[count] = (uint64_t)node->status << 32 | status_stacks(stats, node);
        key += hash_mix(type, statuses[count++] << 16);
    }
    bool is_site = unit_is_site(stats, slot);
    key += is_site ? hash_mix(type, 1) : 0;
    if (count == 0 && !is_site) {
        return type;
    }
    if (2 * (stats->blocks.count - stats->defs->type_count) >= stats->bucket_count) {
        size_buckets(stats, u32_max(2 * stats->bucket_count, 64));
    }
    uint32_t *bucket = bucket_for(stats, key);
    if (!*bucket) {
        sort_keys(statuses, statuses + SIM_MAX_TAGS, count);
        *bucket = stats->blocks.count;
        UnitStats block = make_block(stats->defs, type, statuses, count);
        block.key = key;
        if (is_site) {
            make_site(&block);
        }
        add_block(stats, block);
    }
    return *bucket;
}

void stats_resolve(Stats *stats, SimSlot slot)
{
    unit_wake(stats->core, slot);
    if (!stats->block_of) {
        return;
    }
    uint32_t before = stats->block_of[slot];
    stats->block_of[slot] = find_block(stats, slot);
    const UnitStats *old = &stats->blocks.items[before], *now = unit_stats(stats, slot);
    Unit *unit = &stats->core->units[slot];
    if (old->hp != now->hp && unit->hp > 0) {
        unit->hp = health_rescaled(unit->hp, old->hp, now->hp);
    }
    uint64_t evasive = 1u << SIM_TAG_UNTARGETABLE | 1u << SIM_TAG_HIDDEN;
    if (now->expected_speed > old->expected_speed ||
        (now->tags.bits[0] & ~old->tags.bits[0] & evasive)) {
        stats->hastened |= slot_run_bit(slot);
    }
}

void blocks_rebuild(Stats *stats)
{
    stats->blocks.count = stats->bucket_count = 0;
    stats->version++;
    for (uint32_t type = 0; type < stats->defs->type_count; type++) {
        add_block(stats, make_block(stats->defs, (SimTypeId)type, NULL, 0));
    }
    if (stats->block_of) {
        EACH_UNIT (slot, stats->core) {
            stats->block_of[slot] = find_block(stats, slot);
        }
    }
    stats->blocks_kept = stats->blocks.count;
}
