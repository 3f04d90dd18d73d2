/* What a client needs to know of a scenario. Spawners, scripts and placements stay secret. */
#include "viewer.h"

#include "common/integer.h"
#include "sim/brains.h"
#include "sim/standing.h"

_Static_assert((int)SIM_OF_UNIT == (int)SCOPE_UNIT && (int)SIM_VAR_LIVES == (int)WIRE_VAR_LIVES &&
                   (int)SIM_DISABLE_CAST == (int)STATUS_STOPS_CASTING,
               "sent as they are");

enum {
    MOST_STARTS = 16
};

static void write_type_list(ByteWriter *out, SimTypeList list)
{
    write_varint(out, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        write_varint(out, list.items[i]);
    }
}

static void write_rules(ByteWriter *out, const SimRules *rules)
{
    uint32_t time_limit = 0;
    for (uint32_t i = 0; i < rules->ending_count; i++) {
        const SimEnding *ending = &rules->endings[i];
        if (ending->kind == SIM_ENDING_TIME && (!time_limit || ending->tick < time_limit)) {
            time_limit = ending->tick;
        }
    }
    size_t begun = message_begin(out, DEFINITION_RULES);
    write_varint(out, rules->wave_count);
    write_varint(out, time_limit);
    message_end(out, begun);
}

static void write_endings(ByteWriter *out, const SimDefs *defs)
{
    for (uint32_t i = 0; i < u32_min(defs->rules.ending_count, WIRE_MAX_ENDINGS); i++) {
        const SimEnding *ending = &defs->rules.endings[i];
        size_t begun = message_begin(out, DEFINITION_ENDING);
        write_string(out, sim_ending_name(ending->kind));
        write_string(out, ending->types.count ? defs->types[ending->types.items[0]].name
                                              : defs->names[ending->name]);
        write_string(out, ending->description);
        write_u8(out, ending->winner);
        message_end(out, begun);
    }
}

static void write_team(ByteWriter *out, const SimTeam *team, bool neutral)
{
    size_t begun = message_begin(out, DEFINITION_TEAM);
    write_string(out, team->name);
    write_varint(out, team->seats);
    write_varint(out, team->friends);
    write_type_list(out, team->rules.builds);
    if (neutral) {
        write_u8(out, 1);
    }
    message_end(out, begun);
}

static void write_type(ByteWriter *out, const SimType *type)
{
    const SimBehaviour *behaviour = &type->behaviour;
    bool steered = sim_behaviour_obeys(behaviour, SIM_COMMAND_STEER);
    size_t begun = message_begin(out, DEFINITION_TYPE);
    write_string(out, type->name);
    write_string(out, type->user);
    write_varint(out,
                 (steered ? TYPE_STEERED : 0) | (behaviour->armed ? TYPE_ARMED : 0) |
                     (sim_tags_have(&type->tags, SIM_TAG_UNTARGETABLE) ? TYPE_UNTARGETABLE : 0) |
                     (sim_tags_have(&type->tags, SIM_TAG_UNCOMMANDABLE) ? TYPE_UNCOMMANDABLE : 0) |
                     (type->moves == CLASS_AIR ? TYPE_FLYING : 0));
    write_signed(out, type->hp);
    write_f32(out, type->radius);
    write_f32(out, type->speed);
    write_f32(out, behaviour->sight);
    write_f32(out, behaviour->armed ? behaviour->weapon.range : 0);
    write_f32(out, behaviour->armed ? behaviour->weapon.splash : 0);
    write_signed(out, sim_value_of(type->economy.cost, SIM_VAR_GOLD));
    write_signed(out,
                 type->economy.sellable ? sim_value_of(type->economy.refund, SIM_VAR_GOLD) : -1);
    write_varint(out, type->economy.footprint);
    write_varint(out, type->economy.train_time);
    write_type_list(out, type->economy.trains);
    write_varint(out, sim_state_count(type));
    for (uint32_t state = 0; state < sim_state_count(type); state++) {
        write_string(out, sim_state_name(type, state));
    }
    if (type->moves != CLASS_GROUND) {
        write_varint(out, type->moves);
    }
    message_end(out, begun);
}

static void write_price(ByteWriter *out, SimVarValues price)
{
    write_varint(out, price.count);
    for (uint32_t i = 0; i < price.count; i++) {
        write_varint(out, price.items[i].var);
        write_signed(out, price.items[i].value);
    }
}

static bool is_only_gold(SimVarValues price)
{
    return price.count == 0 || (price.count == 1 && price.items[0].var == SIM_VAR_GOLD);
}

/* Those that the engine gives it, `building` and its class, are left out. */
static void write_tags(ByteWriter *text, const SimDefs *defs, const SimType *type)
{
    for (uint32_t tag = 0; tag < defs->language.tags.count; tag++) {
        const char *name = defs->language.tags.items[tag];
        if (sim_tags_have(&type->tags, tag) && tag != SIM_TAG_BUILDING &&
            strcmp(name, defs->classes[type->moves].name) != 0) {
            write_format(text, "%s%s", text->size ? " " : "", name);
        }
    }
}

static void write_type_rules(ByteWriter *out, const SimDefs *defs, const TypeDetails *details)
{
    const SimType *type = details->type;
    ByteWriter tags = {0};
    write_tags(&tags, defs, type);
    if (tags.size > 0 || details->shape.details > 0 || type->behaviour.cone > -1 ||
        !is_only_gold(type->economy.cost) || !is_only_gold(type->economy.refund)) {
        size_t begun = message_begin(out, DEFINITION_TYPE_RULES);
        write_blob(out, tags.data, tags.size);
        write_f32(out, roundf(acosf(float_clamp(type->behaviour.cone, -1, 1)) * 360 / acosf(-1)));
        write_price(out, type->economy.cost);
        write_price(out, type->economy.refund);
        write_varint(out, type->abilities.count);
        for (uint32_t i = 0; i < type->abilities.count; i++) {
            write_varint(out, type->abilities.items[i]);
        }
        write_varint(out, details->shape.details);
        for (uint32_t i = 0; i < details->shape.details; i++) {
            write_varint(out, details->columns[i].kind);
            write_varint(out, details->columns[i].index);
        }
        message_end(out, begun);
    }
    writer_free(&tags);
}

static void write_type_facts(ByteWriter *out, const SimType *type)
{
    const SimBehaviour *behaviour = &type->behaviour;
    const char *description = type->description ? type->description : "";
    if (behaviour->armed || type->armor != 0 || *description) {
        size_t begun = message_begin(out, DEFINITION_TYPE_FACTS);
        write_string(out, description);
        write_signed(out, behaviour->armed ? behaviour->weapon.damage : 0);
        write_varint(out, behaviour->armed ? behaviour->weapon.cooldown : 0);
        write_f32(out, type->armor);
        message_end(out, begun);
    }
}

/* Each row is one more than its number, so that zero is none. */
static void write_requirements(ByteWriter *out, SimRequirements requirements)
{
    write_varint(out, requirements.count);
    for (uint32_t i = 0; i < requirements.count; i++) {
        write_varint(out, (uint16_t)(requirements.items[i].type + 1));
        write_varint(out, (uint16_t)(requirements.items[i].status + 1));
    }
}

static void write_type_economy(ByteWriter *out, const SimDefs *defs, const SimEconomy *economy)
{
    if (!(economy->gathers.count && defs->rules.has_sources) && !economy->yields.count &&
        !economy->depot.count && !economy->builds.count && !economy->build_time &&
        !economy->provides.count && !economy->uses.count && !economy->requirements.count &&
        !economy->is_research) {
        return;
    }
    size_t begun = message_begin(out, DEFINITION_TYPE_ECONOMY);
    write_price(out, economy->yields);
    write_varint(out, economy->gathers.count);
    for (uint32_t i = 0; i < economy->gathers.count; i++) {
        write_varint(out, economy->gathers.items[i].var);
        write_signed(out, economy->gathers.items[i].carry);
    }
    write_varint(out, economy->depot.count);
    for (uint32_t i = 0; i < economy->depot.count; i++) {
        write_varint(out, economy->depot.items[i]);
    }
    write_type_list(out, economy->builds);
    write_varint(out, economy->build_time);
    write_price(out, economy->provides);
    write_price(out, economy->uses);
    write_varint(out, economy->footprint ? 1 : economy->squad);
    write_varint(out, economy->is_research ? economy->research + 1u : 0);
    write_requirements(out, economy->requirements);
    message_end(out, begun);
}

static void write_var(ByteWriter *out, const SimVar *var)
{
    size_t begun = message_begin(out, DEFINITION_VAR);
    write_string(out, var->name);
    write_varint(out, var->scope);
    write_signed(out, var->min);
    write_signed(out, var->max);
    if (var->is_supply) {
        write_u8(out, 1);
    }
    message_end(out, begun);
}

static void write_status(ByteWriter *out, const SimStatus *status)
{
    size_t begun = message_begin(out, DEFINITION_STATUS);
    write_string(out, status->name);
    write_string(out, status->user);
    write_varint(out, status->disables |
                          (sim_tags_have(&status->tags, SIM_TAG_HIDDEN) ? STATUS_HIDES : 0));
    write_varint(out, status->duration);
    write_varint(out, status->stacks);
    message_end(out, begun);
}

/* The `within` of the first step that finds its units by one. */
static float area_of(SimSteps steps)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        const SimOperands *operands = steps.items[i].operands;
        if (operands && operands->units.filter && operands->units.filter->has_within) {
            return operands->units.filter->within;
        }
    }
    return 0;
}

static void write_ability(ByteWriter *out, const SimAbility *ability)
{
    SimSide side = ability->aim == SIM_AIM_UNIT ? ability->targets->side : SIM_SIDE_ANY;
    size_t begun = message_begin(out, DEFINITION_ABILITY);
    write_string(out, ability->name);
    write_string(out, ability->description);
    write_string(out, ability->user);
    write_varint(out, (ability->aim == SIM_AIM_POINT ? ABILITY_AT_POINT : 0) |
                          (ability->aim == SIM_AIM_UNIT ? ABILITY_AT_UNIT : 0) |
                          (ability->automatic ? ABILITY_AUTO : 0) |
                          (side == SIM_SIDE_ENEMY ? ABILITY_ON_ENEMIES : 0) |
                          (side == SIM_SIDE_ALLY ? ABILITY_ON_ALLIES : 0));
    write_f32(out, isfinite(ability->range) ? ability->range : -1);
    write_varint(out, ability->cast_time);
    write_varint(out, ability->cooldown);
    write_varint(out, ability->button);
    write_price(out, ability->cost);
    write_f32(out, area_of(ability->steps));
    message_end(out, begun);
}

static void write_language(ByteWriter *out, const SimLanguage *language)
{
    for (uint32_t i = WIRE_FIRST_VAR; i < language->declared_vars; i++) {
        write_var(out, &language->vars.items[i]);
    }
    for (uint32_t i = 0; i < language->statuses.count; i++) {
        write_status(out, &language->statuses.items[i]);
    }
    for (uint32_t i = 0; i < language->abilities.count; i++) {
        write_ability(out, &language->abilities.items[i]);
        if (language->abilities.items[i].requirements.count) {
            size_t begun = message_begin(out, DEFINITION_ABILITY_REQUIREMENTS);
            write_requirements(out, language->abilities.items[i].requirements);
            message_end(out, begun);
        }
    }
}

/* Where spawners put the creeps that find their own way over the ground to this goal. */
static void write_starts(ByteWriter *out, const SimDefs *defs, SimRouteId goal)
{
    Vec2 starts[MOST_STARTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < defs->rules.spawner_count && count < MOST_STARTS; i++) {
        const SimSpawner *spawner = &defs->rules.spawners[i];
        const SimType *type = &defs->types[spawner->spawn.type];
        bool is_new = spawner->spawn.route == goal && type->moves == CLASS_GROUND &&
                      sim_behaviour_is_creep(&type->behaviour);
        starts[count] = vec2_add_scaled(spawner->spawn.at, spawner->area, 0.5f);
        for (uint32_t j = 0; is_new && j < count; j++) {
            is_new = !vec2_equal(starts[j], starts[count]);
        }
        count += is_new;
    }
    write_varint(out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_point(out, starts[i]);
    }
}

static void write_route(ByteWriter *out, const SimDefs *defs, SimRouteId id, bool is_lane)
{
    const SimRoute *route = &defs->routes[id];
    size_t begun = message_begin(out, DEFINITION_ROUTE);
    write_string(out, route->name);
    write_u8(out, is_lane);
    write_varint(out, route->point_count);
    for (uint32_t i = 0; i < route->point_count; i++) {
        write_point(out, route->points[i]);
    }
    if (route->point_count == 1) {
        write_starts(out, defs, id);
    }
    message_end(out, begun);
}

/* Under fog a guard's route is a secret. A lane is not: players must know where not to build. */
static void write_routes(ByteWriter *out, const SimDefs *defs, bool fogged)
{
    for (uint32_t route = 1; route < defs->route_count; route++) {
        bool is_lane = false;
        for (uint32_t i = 0; i < defs->rules.lane_count; i++) {
            is_lane |= defs->rules.lanes[i] == route;
        }
        if (is_lane || !fogged) {
            write_route(out, defs, (SimRouteId)route, is_lane);
        }
    }
}

static void write_text(ByteWriter *out, uint32_t type, const char *text)
{
    size_t begun = message_begin(out, type);
    write_string(out, text);
    message_end(out, begun);
}

static void write_obstacle(ByteWriter *out, const SimObstacleType *obstacle)
{
    size_t begun = message_begin(out, DEFINITION_OBSTACLE);
    write_string(out, obstacle->name);
    if (obstacle->yields.count) {
        write_price(out, obstacle->yields);
    }
    message_end(out, begun);
}

static void write_terrain(ByteWriter *out, const SimDefs *defs)
{
    if (defs->terrain_count <= 1 && defs->class_count <= CLASS_AIR + 1) {
        return;
    }
    for (uint32_t i = 1; i < defs->terrain_count; i++) {
        write_text(out, DEFINITION_TERRAIN, defs->terrains[i]);
    }
    for (const MoveClass *moves = defs->classes; moves < defs->classes + defs->class_count;
         moves++) {
        size_t begun = message_begin(out, DEFINITION_CLASS);
        write_string(out, moves->name);
        write_u8(out, moves->flies);
        write_varint(out, defs->terrain_count);
        for (uint32_t i = 0; i < defs->terrain_count; i++) {
            write_f32(out, moves->speeds[i]);
        }
        message_end(out, begun);
    }
}

void definitions_write(ByteWriter *out, const SimDefs *defs, const TypeDetails *types, bool fogged)
{
    write_rules(out, &defs->rules);
    write_language(out, &defs->language);
    write_terrain(out, defs);
    for (uint32_t i = 0; i < defs->team_count; i++) {
        write_team(out, &defs->teams[i], defs->neutrals >> i & 1);
    }
    for (uint32_t i = 0; i < defs->type_count; i++) {
        write_type(out, &defs->types[i]);
        write_type_rules(out, defs, &types[i]);
        write_type_facts(out, &defs->types[i]);
        write_type_economy(out, defs, &defs->types[i].economy);
    }
    write_routes(out, defs, fogged);
    write_endings(out, defs);
    for (uint32_t i = 0; i < defs->rules.obstacle_count; i++) {
        write_obstacle(out, &defs->rules.obstacles[i]);
    }
    if (defs->description && *defs->description) {
        write_text(out, DEFINITION_DESCRIPTION, defs->description);
    }
}
