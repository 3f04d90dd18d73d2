#include "bulk.h"

#include "generated.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With no memory for more, it has those that fit. */
static void read_units(NativeClient *self)
{
    while (!self->has_units) {
        uint32_t count =
            muster_units(self->client, self->units, self->unit_capacity, sizeof *self->units);
        MusterUnit *grown =
            count > self->unit_capacity ? realloc(self->units, sizeof *grown * 2 * count) : NULL;
        if (grown) {
            self->units = grown;
            self->unit_capacity = 2 * count;
        } else {
            self->unit_count = count < self->unit_capacity ? count : self->unit_capacity;
            self->has_units = true;
        }
    }
}

/* A negative type is any. */
static bool is_living(const MusterUnit *unit, int64_t type)
{
    return !(unit->flags & MUSTER_UNIT_DEAD) && (type < 0 || unit->type == type);
}

/* (id, into) */
static Variant call_unit(NativeClient *self, ArgumentReader *in)
{
    MusterUnit unit;
    bool found =
        muster_unit(self->client, (uint32_t)to_int(in, next_argument(in)), &unit, sizeof unit);
    if (found) {
        put_unit(next_argument(in), &unit);
    }
    return from_bool(found);
}

/* (type, flags, left, top, right, bottom): the ids of the living that have those flags. */
static Variant call_find_units(NativeClient *self, ArgumentReader *in)
{
    int64_t type = to_int(in, next_argument(in)), flags = to_int(in, next_argument(in));
    double edges[4];
    for (int i = 0; i < 4; i++) {
        edges[i] = to_float(in, next_argument(in));
    }
    read_units(self);
    uint32_t count = 0, *ids = malloc((self->unit_count + 1) * sizeof *ids);
    for (uint32_t i = 0; ids && i < self->unit_count; i++) {
        const MusterUnit *unit = &self->units[i];
        if (is_living(unit, type) && (unit->flags & flags) == flags && unit->x >= edges[0] &&
            unit->y >= edges[1] && unit->x <= edges[2] && unit->y <= edges[3]) {
            ids[count++] = unit->id;
        }
    }
    Variant found = from_items(VARIANT_INT32S, ids, count);
    free(ids);
    return found;
}

typedef struct InstanceLayout {
    bool is_3d, has_color, has_custom_data;
    const float *colors; /* RGBA for each team, repeated if there are more teams */
    uint32_t color_count;
} InstanceLayout;

static float *append(float *out, const float *values, size_t count)
{
    return (float *)memcpy(out, values, count * sizeof *out) + count;
}

/* A mesh that is one wide becomes as wide as the unit. In 3D the map is XZ, and forward is -Z. */
static float *write_transform(float *out, const MusterUnit *unit, const MusterType *type,
                              bool is_3d)
{
    float size = type->footprint ? (float)type->footprint : 2 * type->radius;
    float facing = type->footprint ? 0 : unit->facing;
    float x = size * cosf(facing), y = size * sinf(facing);
    return is_3d ? append(out, (float[]){-y, 0, -x, unit->x, 0, size, 0, 0, x, 0, -y, unit->y}, 12)
                 : append(out, (float[]){x, -y, 0, unit->x, y, x, 0, unit->y}, 8);
}

static float *write_instance(float *out, const MusterUnit *unit, const MusterType *type,
                             const InstanceLayout *layout)
{
    static const float WHITE[] = {1, 1, 1, 1};
    out = write_transform(out, unit, type, layout->is_3d);
    if (layout->has_color) {
        size_t color = layout->colors ? unit->team % layout->color_count : 0;
        out = append(out, layout->colors ? &layout->colors[4 * color] : WHITE, 4);
    }
    if (layout->has_custom_data) {
        float health = (float)unit->hp / (float)(unit->max_hp > 0 ? unit->max_hp : 1);
        out = append(out, (float[]){health, unit->type, unit->state, unit->flags}, 4);
    }
    return out;
}

static float *write_instances(float *out, NativeClient *self, int64_t wanted_type,
                              const InstanceLayout *layout)
{
    enum {
        CACHED_TYPES = 64
    };
    MusterType types[CACHED_TYPES];
    uint32_t cached[CACHED_TYPES] = {0}; /* one more than the type in each slot */
    for (uint32_t i = 0; i < self->unit_count; i++) {
        const MusterUnit *unit = &self->units[i];
        uint32_t slot = unit->type % CACHED_TYPES;
        if (!is_living(unit, wanted_type)) {
            continue;
        }
        if (cached[slot] != unit->type + 1u) {
            cached[slot] = unit->type + 1u;
            types[slot].size = sizeof *types;
            muster_type(self->client, unit->type, &types[slot]);
        }
        out = write_instance(out, unit, &types[slot], layout);
    }
    return out;
}

/*
 * (type, is_3d, has_color, has_custom_data, colors, capacity): a MultiMesh's buffer, with room for
 * `capacity` instances or, if they do not fit, for a quarter more than there are.
 */
static Variant call_instances(NativeClient *self, ArgumentReader *in)
{
    int64_t type = to_int(in, next_argument(in));
    InstanceLayout layout = {.is_3d = to_int(in, next_argument(in))};
    layout.has_color = to_int(in, next_argument(in));
    layout.has_custom_data = to_int(in, next_argument(in));
    layout.colors = to_items(in, next_argument(in), VARIANT_COLORS, &layout.color_count);
    size_t capacity = (uint32_t)to_int(in, next_argument(in));
    read_units(self);
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->unit_count; i++) {
        count += is_living(&self->units[i], type);
    }
    self->instance_count = count;
    size_t stride = 8 + 4 * (size_t)(layout.is_3d + layout.has_color + layout.has_custom_data);
    size_t length = stride * (count > capacity ? count + count / 4 : capacity);
    void *floats;
    Variant buffer = packed_create(VARIANT_FLOAT32S, length, &floats);
    if (floats) {
        float *end = write_instances(floats, self, type, &layout);
        memset(end, 0, (length - count * stride) * sizeof *end);
    }
    return buffer;
}

static Variant call_instance_count(NativeClient *self, ArgumentReader *in)
{
    (void)in;
    return from_int(self->instance_count);
}

/* As MusterClient._Grid has them. */
enum {
    GRID_CELLS,
    GRID_FOG,
    GRID_TERRAIN
};

/* (layer): a byte for each cell, of its kind, its fog or its terrain. */
static Variant call_grid(NativeClient *self, ArgumentReader *in)
{
    MusterMatch match = {.size = sizeof match};
    muster_match(self->client, &match);
    int64_t layer = to_int(in, next_argument(in));
    const uint8_t *bytes = layer == GRID_FOG       ? muster_fog(self->client)
                           : layer == GRID_TERRAIN ? muster_terrain(self->client)
                                                   : muster_cells(self->client);
    return from_items(VARIANT_BYTES, bytes, (size_t)match.width * match.height);
}

const NativeMethod BULK_METHODS[] = {
    {"muster_unit", call_unit, true},    {"find_units", call_find_units, true},
    {"instances", call_instances, true}, {"instance_count", call_instance_count, true},
    {"grid", call_grid, true},           {0},
};
