#include "details.h"

#include "common/integer.h"

bool detail_effect(const Definitions *definitions, uint32_t detail, MusterValue *effect)
{
    uint32_t count = LIST_COUNT(&definitions->effects, MusterEffect);
    if (detail == 0 || count == 0) {
        return false;
    }
    *effect = (MusterValue){(detail - 1) % count, (int32_t)((detail - 1) / count + 1)};
    return true;
}

UnitStats track_stats(const Definitions *definitions, const UnitType *type, const Track *track)
{
    const MusterType *info = &type->info;
    UnitStats stats = {info->hp, info->speed, info->sight, info->range, 0, track->detail_count > 0,
                       1};
    for (uint32_t column = 0; column < type->detail_count; column++) {
        uint32_t kind = type->details[column].kind, detail = track_detail(track, column);
        float cells = (float)(detail - 1) / STAT_STEPS;
        MusterValue effect;
        stats.is_detailed |= kind == DETAIL_VAR || kind == DETAIL_COOLDOWN;
        if (detail == 0) {
            continue;
        }
        if (kind == DETAIL_MAX_HP) {
            stats.max_hp = (int32_t)(detail - 1);
        } else if (kind == DETAIL_SPEED) {
            stats.speed = cells;
        } else if (kind == DETAIL_SIGHT) {
            stats.sight = cells;
        } else if (kind == DETAIL_RANGE) {
            stats.range = cells;
        } else if (kind == DETAIL_STATUS && detail_effect(definitions, detail, &effect)) {
            stats.effect_flags |= definitions_effect(definitions, effect.index)->flags;
        } else if (kind == DETAIL_SITE) {
            stats.progress = (float)u32_min(detail - 1, SITE_STEPS - 1) / SITE_STEPS;
        }
    }
    stats.sight = stats.progress < 1 ? 0 : stats.sight;
    return stats;
}
