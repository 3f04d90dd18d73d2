#include "definitions.h"

#include "common/integer.h"
#include "proto/block.h"

#include <stdlib.h>

enum {
    MAX_FOOTPRINT = 64,
    MAX_STATES = 256
};

static const float MAX_RADIUS = 16;

typedef struct Allocation {
    struct Allocation *next;
    void *bytes[];
} Allocation;

/* Memory that lasts as long as the definitions. Running out fails the reader. */
static void *allocate(Definitions *definitions, ByteReader *in, size_t size)
{
    Allocation *allocations = in->failed ? NULL : malloc(sizeof *allocations + size);
    if (!allocations) {
        in->failed = true;
        return NULL;
    }
    allocations->next = definitions->allocations;
    definitions->allocations = allocations;
    return allocations->bytes;
}

static const char *read_text(Definitions *definitions, ByteReader *in)
{
    ByteReader blob = read_blob(in);
    char *text = allocate(definitions, in, blob.left + 1);
    if (text) {
        memcpy(text, blob.data, blob.left);
        text[blob.left] = '\0';
    }
    return text;
}

/* Into a list that has been read already, so that callers need not check it. */
static uint32_t read_index(ByteReader *in, uint32_t count)
{
    uint32_t index = read_number(in);
    in->failed |= index >= count;
    return index;
}

static const uint32_t *read_numbers(Definitions *definitions, ByteReader *in, uint32_t *count)
{
    *count = (uint32_t)read_varint(in, in->left);
    uint32_t *numbers = allocate(definitions, in, *count * sizeof *numbers);
    for (uint32_t i = 0; numbers && i < *count; i++) {
        numbers[i] = read_number(in);
    }
    return numbers;
}

static const MusterValue *read_price(Definitions *definitions, ByteReader *in, uint32_t *count)
{
    *count = (uint32_t)read_varint(in, in->left);
    MusterValue *parts = allocate(definitions, in, *count * sizeof *parts);
    for (uint32_t i = 0; parts && i < *count; i++) {
        parts[i].index = read_index(in, LIST_COUNT(&definitions->vars, MusterVar));
        parts[i].amount = read_signed(in);
    }
    return parts;
}

static const MusterValue *only_gold(Definitions *definitions, ByteReader *in, int32_t gold,
                                    uint32_t *count)
{
    MusterValue *part = allocate(definitions, in, sizeof *part);
    if (part) {
        *part = (MusterValue){MUSTER_VAR_GOLD, gold};
    }
    *count = gold > 0;
    return part;
}

static float read_distance(ByteReader *in, float most)
{
    float value = read_f32(in);
    in->failed |= value < 0;
    return float_min(value, most);
}

static void read_team(Definitions *definitions, ByteReader *in)
{
    MusterTeam team = {.name = read_text(definitions, in)};
    team.seats = read_number(in);
    team.friends = read_number(in);
    team.builds = read_numbers(definitions, in, &team.build_count);
    team.is_neutral = in->left > 0 && read_u8(in) & 1;
    write_bytes(&definitions->teams, &team, sizeof team);
    in->failed |= LIST_COUNT(&definitions->teams, MusterTeam) > WIRE_MAX_TEAMS;
}

static void read_type(Definitions *definitions, ByteReader *in, uint32_t tick_rate)
{
    UnitType type = {.info.name = read_text(definitions, in), .economy.research = -1};
    MusterType *info = &type.info;
    info->user = read_text(definitions, in);
    info->flags = read_number(in);
    info->hp = read_signed(in);
    info->radius = read_distance(in, MAX_RADIUS);
    type.step = read_distance(in, MAP_MAX_SIDE);
    info->speed = type.step * (float)tick_rate;
    info->sight = read_distance(in, INFINITY);
    info->range = read_distance(in, INFINITY);
    info->splash = read_distance(in, INFINITY);
    info->cost = read_signed(in);
    info->refund = read_signed(in);
    info->footprint = (uint32_t)read_varint(in, MAX_FOOTPRINT);
    info->train_time = read_number(in);
    info->trains = read_numbers(definitions, in, &info->train_count);
    info->state_count = (uint32_t)read_varint(in, MAX_STATES);
    type.states = allocate(definitions, in, info->state_count * sizeof *type.states);
    for (uint32_t i = 0; type.states && i < info->state_count; i++) {
        type.states[i] = read_text(definitions, in);
    }
    info->moves = in->left > 0 ? (uint32_t)read_varint(in, CLASS_MAX_COUNT - 1) : CLASS_GROUND;
    info->tags = "";
    info->fov = 360;
    info->description = "";
    info->costs = only_gold(definitions, in, info->cost, &info->cost_count);
    info->refunds = only_gold(definitions, in, info->refund, &info->refund_count);
    write_bytes(&definitions->types, &type, sizeof type);
}

static void read_details(Definitions *definitions, ByteReader *in, UnitType *type)
{
    type->detail_count = (uint32_t)read_varint(in, in->left);
    Detail *details = allocate(definitions, in, type->detail_count * sizeof *details);
    for (uint32_t i = 0; details && i < type->detail_count; i++) {
        uint32_t kind = read_number(in);
        uint32_t count = kind == DETAIL_VAR || kind == DETAIL_LOAD || kind == DETAIL_STOCK
                             ? LIST_COUNT(&definitions->vars, MusterVar)
                         : kind == DETAIL_COOLDOWN
                             ? LIST_COUNT(&definitions->abilities, MusterAbility)
                             : UINT32_MAX;
        details[i] = (Detail){kind, read_index(in, count)};
    }
    type->details = details;
    type->detail_count = u32_min(type->detail_count, BLOCK_MAX_DETAILS);
}

static void read_type_facts(Definitions *definitions, ByteReader *in, MusterType *info)
{
    info->description = read_text(definitions, in);
    info->damage = read_signed(in);
    info->cooldown = read_number(in);
    info->armor = read_f32(in);
}

static void read_type_rules(Definitions *definitions, ByteReader *in, UnitType *type)
{
    MusterType *info = &type->info;
    info->tags = read_text(definitions, in);
    info->fov = read_distance(in, 360);
    info->costs = read_price(definitions, in, &info->cost_count);
    info->refunds = read_price(definitions, in, &info->refund_count);
    info->abilities = read_numbers(definitions, in, &info->ability_count);
    for (uint32_t i = 0; info->abilities && i < info->ability_count; i++) {
        in->failed |= info->abilities[i] >= LIST_COUNT(&definitions->abilities, MusterAbility);
    }
    read_details(definitions, in, type);
}

static Requirements read_requirements(Definitions *definitions, ByteReader *in)
{
    uint32_t count = (uint32_t)read_varint(in, in->left);
    Requirement *items = allocate(definitions, in, count * sizeof *items);
    for (uint32_t i = 0; items && i < count; i++) {
        items[i].type = read_number(in);
        items[i].effect = read_index(in, LIST_COUNT(&definitions->effects, MusterEffect) + 1);
    }
    return (Requirements){items, count};
}

static void read_type_economy(Definitions *definitions, ByteReader *in, UnitType *type)
{
    MusterEconomy *economy = &type->economy;
    economy->yields = read_price(definitions, in, &economy->yield_count);
    economy->gathers = read_price(definitions, in, &economy->gather_count);
    economy->deposits = read_numbers(definitions, in, &economy->deposit_count);
    economy->builds = read_numbers(definitions, in, &economy->build_count);
    economy->build_time = read_number(in);
    economy->provides = read_price(definitions, in, &economy->provide_count);
    economy->uses = read_price(definitions, in, &economy->use_count);
    type->squad = (uint32_t)read_varint(in, UINT16_MAX);
    economy->research =
        (int32_t)read_index(in, LIST_COUNT(&definitions->effects, MusterEffect) + 1) - 1;
    type->requirements = read_requirements(definitions, in);
}

static void read_ability_requirements(Definitions *definitions, ByteReader *in)
{
    uint32_t count = LIST_COUNT(&definitions->ability_requirements, Requirements);
    in->failed |= count == 0;
    if (count > 0) {
        Requirements *all = LIST_ITEMS(&definitions->ability_requirements, Requirements);
        all[count - 1] = read_requirements(definitions, in);
    }
}

static void read_obstacle(Definitions *definitions, ByteReader *in)
{
    Amounts *yields = &definitions->obstacle_yields[definitions->obstacle_count];
    definitions->obstacles[definitions->obstacle_count++] = read_text(definitions, in);
    yields->items = in->left > 0 ? read_price(definitions, in, &yields->count) : NULL;
}

static void add_to_last_type(Definitions *definitions, Message *message)
{
    uint32_t types = LIST_COUNT(&definitions->types, UnitType);
    UnitType *type = types ? &LIST_ITEMS(&definitions->types, UnitType)[types - 1] : NULL;
    if (!type) {
        message->body.failed = true;
    } else if (message->type == DEFINITION_TYPE_RULES) {
        read_type_rules(definitions, &message->body, type);
    } else if (message->type == DEFINITION_TYPE_ECONOMY) {
        read_type_economy(definitions, &message->body, type);
    } else {
        read_type_facts(definitions, &message->body, &type->info);
    }
}

static void read_ending(Definitions *definitions, ByteReader *in)
{
    MusterEnding ending = {.when = read_text(definitions, in)};
    ending.unit = read_text(definitions, in);
    ending.description = read_text(definitions, in);
    ending.winner = read_u8(in);
    ending.left_count = LIST_COUNT(&definitions->teams, MusterTeam);
    int32_t *left = allocate(definitions, in, WIRE_MAX_TEAMS * sizeof *left);
    if (left) {
        ending.left = memset(left, 0xff, WIRE_MAX_TEAMS * sizeof *left);
        definitions->endings[definitions->ending_count++] = ending;
    }
}

void definitions_take_progress(Definitions *definitions, const Progress *progress)
{
    definitions->next_wave = progress->next_wave;
    for (uint32_t ending = 0; ending < definitions->ending_count; ending++) {
        int32_t *left = (int32_t *)definitions->endings[ending].left;
        for (uint32_t team = 0; team < WIRE_MAX_TEAMS; team++) {
            left[team] = int_min(left[team], 0);
        }
        for (uint32_t i = 0; i < progress->count; i++) {
            if (progress->counts[i].ending == ending) {
                left[progress->counts[i].team] = (int32_t)progress->counts[i].count;
            }
        }
    }
}

static void read_var(Definitions *definitions, ByteReader *in)
{
    MusterVar var = {.name = read_text(definitions, in)};
    var.scope = read_number(in);
    var.min = read_signed(in);
    var.max = read_signed(in);
    var.is_supply = in->left > 0 && read_u8(in) & 1;
    write_bytes(&definitions->vars, &var, sizeof var);
}

static void read_effect(Definitions *definitions, ByteReader *in)
{
    MusterEffect effect = {.name = read_text(definitions, in)};
    effect.user = read_text(definitions, in);
    effect.flags = read_number(in);
    effect.duration = read_number(in);
    effect.max_stacks = read_number(in);
    write_bytes(&definitions->effects, &effect, sizeof effect);
}

static void read_ability(Definitions *definitions, ByteReader *in)
{
    MusterAbility ability = {.name = read_text(definitions, in)};
    ability.description = read_text(definitions, in);
    ability.user = read_text(definitions, in);
    ability.flags = read_number(in);
    ability.range = read_f32(in);
    ability.cast_time = read_number(in);
    ability.cooldown = read_number(in);
    ability.button = read_number(in);
    ability.costs = read_price(definitions, in, &ability.cost_count);
    ability.area = in->left > 0 ? read_distance(in, MAP_MAX_SIDE) : 0;
    write_bytes(&definitions->abilities, &ability, sizeof ability);
    write_bytes(&definitions->ability_requirements, &(Requirements){0}, sizeof(Requirements));
}

static const float *read_points(Definitions *definitions, ByteReader *in, uint32_t *count)
{
    *count = (uint32_t)read_varint(in, in->left / sizeof(Vec2));
    Vec2 *points = allocate(definitions, in, *count * sizeof *points);
    for (uint32_t i = 0; points && i < *count; i++) {
        points[i] = read_point(in);
    }
    return (const float *)points;
}

static void read_route(Definitions *definitions, ByteReader *in)
{
    MusterRoute route = {.name = read_text(definitions, in)};
    route.is_lane = read_u8(in) & 1;
    route.points = read_points(definitions, in, &route.point_count);
    route.starts = in->left > 0 ? read_points(definitions, in, &route.start_count) : NULL;
    write_bytes(&definitions->routes, &route, sizeof route);
}

static void read_class(Definitions *definitions, ByteReader *in)
{
    MoveClass moves = {.name = read_text(definitions, in)};
    moves.flies = read_u8(in) & 1;
    for (uint64_t i = 0, count = read_varint(in, CELL_MAX_TERRAINS); i < count; i++) {
        moves.speeds[i] = read_distance(in, CLASS_MOST_SPEED);
    }
    definitions->classes[definitions->class_count++] = moves;
}

static void read_one(Definitions *definitions, Message *message, uint32_t tick_rate)
{
    ByteReader *in = &message->body;
    if (message->type == DEFINITION_RULES) {
        definitions->wave_count = read_number(in);
        definitions->time_limit = read_number(in);
    } else if (message->type == DEFINITION_DESCRIPTION) {
        definitions->description = read_text(definitions, in);
    } else if (message->type == DEFINITION_TEAM) {
        read_team(definitions, in);
    } else if (message->type == DEFINITION_TYPE) {
        read_type(definitions, in, tick_rate);
    } else if (message->type == DEFINITION_TYPE_RULES || message->type == DEFINITION_TYPE_FACTS ||
               message->type == DEFINITION_TYPE_ECONOMY) {
        add_to_last_type(definitions, message);
    } else if (message->type == DEFINITION_ENDING && definitions->ending_count < WIRE_MAX_ENDINGS) {
        read_ending(definitions, in);
    } else if (message->type == DEFINITION_ABILITY_REQUIREMENTS) {
        read_ability_requirements(definitions, in);
    } else if (message->type == DEFINITION_VAR) {
        read_var(definitions, in);
    } else if (message->type == DEFINITION_STATUS) {
        read_effect(definitions, in);
    } else if (message->type == DEFINITION_ABILITY) {
        read_ability(definitions, in);
    } else if (message->type == DEFINITION_TERRAIN &&
               definitions->terrain_count < CELL_MAX_TERRAINS) {
        definitions->terrains[definitions->terrain_count++] = read_text(definitions, in);
    } else if (message->type == DEFINITION_CLASS && definitions->class_count < CLASS_MAX_COUNT) {
        read_class(definitions, in);
    } else if (message->type == DEFINITION_ROUTE) {
        read_route(definitions, in);
    } else if (message->type == DEFINITION_OBSTACLE &&
               definitions->obstacle_count < CELL_MAX_OBSTACLE_TYPES) {
        read_obstacle(definitions, in);
    }
}

bool definitions_read(Definitions *definitions, ByteReader in, uint32_t tick_rate)
{
    static const MusterVar built_in[] = {{0, MUSTER_OF_TEAM, "gold", 0, 1000000000, 0},
                                         {0, MUSTER_OF_TEAM, "lives", 0, 1000000000, 0}};
    write_bytes(&definitions->vars, built_in, sizeof built_in);
    definitions->terrains[definitions->terrain_count++] = "floor";
    definitions->classes[CLASS_GROUND] = (MoveClass){"ground", {1}, false};
    definitions->classes[CLASS_AIR] = (MoveClass){"air", {1}, true};
    for (Message message; message_next(&in, &message);) {
        read_one(definitions, &message, tick_rate);
        if (message.body.failed) {
            return false;
        }
    }
    definitions->class_count = u32_max(definitions->class_count, CLASS_AIR + 1);
    return !in.failed && !definitions->teams.failed && !definitions->types.failed &&
           !definitions->routes.failed && !definitions->vars.failed &&
           !definitions->effects.failed && !definitions->abilities.failed &&
           !definitions->ability_requirements.failed;
}

void definitions_free(Definitions *definitions)
{
    for (Allocation *next; definitions->allocations; definitions->allocations = next) {
        next = definitions->allocations->next;
        free(definitions->allocations);
    }
    writer_free(&definitions->teams);
    writer_free(&definitions->types);
    writer_free(&definitions->routes);
    writer_free(&definitions->vars);
    writer_free(&definitions->effects);
    writer_free(&definitions->abilities);
    writer_free(&definitions->ability_requirements);
    *definitions = (Definitions){0};
}
