#include "definitions.h"

#include "proto/game.h"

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

static const uint32_t *read_numbers(Definitions *definitions, ByteReader *in, uint32_t *count)
{
    *count = (uint32_t)read_varint(in, in->left);
    uint32_t *numbers = allocate(definitions, in, *count * sizeof *numbers);
    for (uint32_t i = 0; numbers && i < *count; i++) {
        numbers[i] = read_number(in);
    }
    return numbers;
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
    write_bytes(&definitions->teams, &team, sizeof team);
    in->failed |= LIST_COUNT(&definitions->teams, MusterTeam) > WIRE_MAX_TEAMS;
}

static void read_type(Definitions *definitions, ByteReader *in, uint32_t tick_rate)
{
    UnitType type = {.info.name = read_text(definitions, in)};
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
    write_bytes(&definitions->types, &type, sizeof type);
}

static void read_route(Definitions *definitions, ByteReader *in)
{
    MusterRoute route = {.name = read_text(definitions, in)};
    route.is_lane = read_u8(in) & 1;
    route.point_count = (uint32_t)read_varint(in, in->left / sizeof(Vec2));
    Vec2 *points = allocate(definitions, in, route.point_count * sizeof *points);
    for (uint32_t i = 0; points && i < route.point_count; i++) {
        points[i] = read_point(in);
    }
    route.points = (const float *)points;
    write_bytes(&definitions->routes, &route, sizeof route);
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
    } else if (message->type == DEFINITION_ROUTE) {
        read_route(definitions, in);
    } else if (message->type == DEFINITION_OBSTACLE &&
               definitions->obstacle_count < CELL_MAX_OBSTACLE_TYPES) {
        definitions->obstacles[definitions->obstacle_count++] = read_text(definitions, in);
    }
}

bool definitions_read(Definitions *definitions, ByteReader in, uint32_t tick_rate)
{
    for (Message message; message_next(&in, &message);) {
        read_one(definitions, &message, tick_rate);
        if (message.body.failed) {
            return false;
        }
    }
    return !in.failed && !definitions->teams.failed && !definitions->types.failed &&
           !definitions->routes.failed;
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
    *definitions = (Definitions){0};
}
