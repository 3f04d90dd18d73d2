/* What the team knows of its enemies: those that it sees, and the buildings that it remembers. */
#include "turn.h"

static const float ALARM_RADIUS = 14;
static const float GROUP_RADIUS = 12;

static bool is_visible_enemy(const Turn *turn, SimSlot slot)
{
    const Unit *unit = &turn->core->units[slot];
    return unit->life == LIFE_ALIVE &&
           team_enemies(turn->core, turn->team) & sim_team_bit(unit->team) &&
           !unit_has_tag(turn->rules->stats, slot, SIM_TAG_UNTARGETABLE) &&
           team_sees_unit(turn->rules->vision, turn->team, slot);
}

static bool is_objective(const Turn *turn, SimNameId name, SimTypeId type)
{
    const SimRules *scenario = &turn->defs->rules;
    for (uint32_t i = 0; i < scenario->ending_count; i++) {
        if (sim_ending_counts(&scenario->endings[i], name, type)) {
            return true;
        }
    }
    return false;
}

static void list_enemies(Turn *turn)
{
    EACH_LIVING_UNIT (slot, turn->core) {
        if (is_visible_enemy(turn, slot)) {
            ARRAY_PUSH(&turn->enemies, (Sighting){place_of(turn, slot), type_of(turn, slot),
                                                  is_objective(turn, turn->core->units[slot].name,
                                                               type_of(turn, slot))});
        }
    }
    const Vision *vision = turn->rules->vision;
    for (uint32_t i = 0; i < vision->buildings.count; i++) {
        const RememberedBuilding *building = &vision->buildings.items[i];
        if (building->viewer == team_viewer(vision, turn->team) && !building->in_sight &&
            team_enemies(turn->core, turn->team) & sim_team_bit(building->team) &&
            type_is_counted(&turn->defs->types[building->type])) {
            ARRAY_PUSH(&turn->enemies, (Sighting){building->at, building->type,
                                                  is_objective(turn, 0, building->type)});
        }
    }
}

/* It believes in as many of a type as it has lately seen at once. */
static void count_enemies(Turn *turn)
{
    uint32_t *counts = memory_alloc(turn->defs->type_count, sizeof *counts);
    for (uint32_t i = 0; i < turn->enemies.count; i++) {
        counts[turn->enemies.items[i].type]++;
    }
    EACH_TYPE(type, turn)
    {
        TypeFacts *facts = &turn->types[type];
        const SimType *row = &turn->defs->types[type];
        facts->in_view = counts[type] > 0;
        facts->seen = float_max(row->economy.footprint ? 0 : facts->seen, (float)counts[type]);
        turn->enemy_strength += type_is_worker(row) ? 0 : facts->seen * facts->strength;
    }
    free(counts);
}

/* The nearest hall, or else building. Until it finds one, it guesses the far side of the map. */
static void locate_base(Turn *turn)
{
    const CellMap *map = &turn->defs->map;
    Vec2 home = turn->state->home;
    turn->enemy_base = vec2(float_max((float)map->width - home.x - 0.01f, 0),
                            float_max((float)map->height - home.y - 0.01f, 0));
    float least = INFINITY;
    for (uint32_t i = 0; i < turn->enemies.count; i++) {
        const Sighting *enemy = &turn->enemies.items[i];
        const SimType *type = &turn->defs->types[enemy->type];
        float cost = vec2_distance(enemy->at, home) +
                     (type_trains_workers(turn->defs, type) ? 0 : 2 * MAP_MAX_SIDE);
        if (type->economy.footprint && cost < least) {
            least = cost;
            turn->enemy_base = enemy->at;
            turn->knows_enemy_base = true;
        }
    }
}

typedef struct EnemyGroup {
    const Turn *turn;
    SimSlot nearest;
    float distance_squared;
    uint64_t strength; /* whole, so that the order of the search changes no sum */
    bool *types;       /* may be NULL */
} EnemyGroup;

static float note_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    EnemyGroup *group = context;
    const Turn *turn = group->turn;
    if (!is_visible_enemy(turn, slot)) {
        return limit;
    }
    if (distance_squared < group->distance_squared ||
        (distance_squared == group->distance_squared && slot < group->nearest)) {
        group->nearest = slot;
        group->distance_squared = distance_squared;
    }
    if (!type_is_worker(unit_type(turn->core, slot)) && !unit_is_site(turn->rules->stats, slot)) {
        group->strength += (uint64_t)float_min(ceilf(strength_of(turn, slot)), SIM_MAX_VALUE);
    }
    if (group->types) {
        group->types[type_of(turn, slot)] = true;
    }
    return limit;
}

static EnemyGroup group_near(const Turn *turn, Vec2 place, float radius, bool *types)
{
    EnemyGroup group = {turn, .distance_squared = INFINITY};
    group.types = types;
    crowd_sort(turn->rules->crowd);
    crowd_search(turn->rules->crowd,
                 (CrowdSearch){place, radius, team_enemies(turn->core, turn->team)}, note_enemy,
                 &group);
    return group;
}

float enemy_strength_near(const Turn *turn, Vec2 place, float radius)
{
    return (float)group_near(turn, place, radius, NULL).strength;
}

static void find_threat(Turn *turn)
{
    EnemyGroup worst = {0};
    for (uint32_t i = 0; i < turn->buildings.count; i++) {
        EnemyGroup group =
            group_near(turn, place_of(turn, turn->buildings.items[i]), ALARM_RADIUS, NULL);
        if (group.nearest && (!worst.nearest || group.strength > worst.strength)) {
            worst = group;
        }
    }
    if (!worst.nearest) {
        return;
    }
    bool *intruders = memory_alloc(turn->defs->type_count, sizeof *intruders);
    Vec2 at = place_of(turn, worst.nearest);
    turn->threat =
        (Threat){at, (float)group_near(turn, at, GROUP_RADIUS, intruders).strength, true};
    EACH_TYPE(intruder, turn)
    {
        for (SimTypeId type = 0; intruders[intruder] && type < turn->defs->type_count; type++) {
            turn->types[type].hurts_threat |=
                turn->types[type].finished && matchup_damage(turn, type, intruder) > 0;
        }
    }
    free(intruders);
}

void enemies_survey(Turn *turn)
{
    list_enemies(turn);
    count_enemies(turn);
    locate_base(turn);
    find_threat(turn);
}
