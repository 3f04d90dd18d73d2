#include "trails.h"

#include "common/hash.h"

enum {
    MAX_TRAILS = 12000,
    MAX_POINTS = 200000
};

static bool continues_leg(Trail *trail, Vec2 point, float tolerance)
{
    Vec2 along = vec2_sub(point, trail->points.items[trail->points.count - 2]);
    if (trail->reach == 0) {
        if (vec2_length(along) > tolerance) {
            trail->heading = vec2_direction(along, vec2(1, 0));
            trail->reach = vec2_length(along);
        }
        return true;
    }
    float ahead = vec2_dot(along, trail->heading);
    trail->reach = float_max(trail->reach, ahead);
    return fabsf(vec2_cross(trail->heading, along)) <= tolerance &&
           ahead >= trail->reach - tolerance;
}

static void add_point(Trails *trails, Trail *trail, Vec2 point)
{
    if (trail->points.count >= 2 && continues_leg(trail, point, trails->tolerance)) {
        trail->points.items[trail->points.count - 1] = point;
        return;
    }
    ARRAY_PUSH(&trail->points, point);
    trails->point_count++;
    trail->reach = 0;
    if (trail->points.count >= 2) {
        continues_leg(trail, point, trails->tolerance);
    }
}

static void coarsen(Trails *trails)
{
    trails->tolerance *= 1.5f;
    trails->point_count = 0;
    for (uint32_t i = 0; i < trails->all.count; i++) {
        Trail *trail = &trails->all.items[i];
        uint32_t count = trail->points.count;
        trail->points.count = 0;
        for (uint32_t point = 0; point < count; point++) {
            add_point(trails, trail, trail->points.items[point]);
        }
    }
}

static bool is_followed(const Trails *trails, SimUnitId id)
{
    return hash_mix(0, id) % ((uint64_t)1 << trails->thinning) == 0;
}

/* Drops about half of the trails. */
static void thin(Trails *trails, const SimWorld *world)
{
    trails->thinning++;
    for (uint32_t slot = 0; slot < trails->by_slot.count; slot++) {
        trails->by_slot.items[slot] = 0;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < trails->all.count; i++) {
        Trail trail = trails->all.items[i];
        if (is_followed(trails, trail.id)) {
            trails->all.items[kept++] = trail;
            trails->by_slot.items[sim_unit_slot(world, trail.id)] = kept;
        } else {
            trails->point_count -= trail.points.count;
            free(trail.points.items);
        }
    }
    trails->all.count = kept;
}

static Trail *trail_of(Trails *trails, SimSlot slot, const SimUnitView *unit)
{
    uint32_t *number = &trails->by_slot.items[slot];
    if (*number == 0 || trails->all.items[*number - 1].id != unit->id) {
        ARRAY_PUSH(&trails->all, (Trail){.id = unit->id, .team = unit->team});
        *number = trails->all.count;
    }
    return &trails->all.items[*number - 1];
}

void trails_extend(Trails *trails, const SimWorld *world)
{
    while (trails->by_slot.count < sim_slot_end(world)) {
        ARRAY_PUSH(&trails->by_slot, 0);
    }
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        if (sim_unit_view(world, slot, &unit) && is_followed(trails, unit.id)) {
            Trail *trail = trail_of(trails, slot, &unit);
            trail->died = unit.dead;
            add_point(trails, trail, unit.position);
        }
        if (trails->all.count > MAX_TRAILS) {
            thin(trails, world);
        }
    }
    while (trails->point_count > MAX_POINTS) {
        coarsen(trails);
    }
}

void trails_release(Trails *trails)
{
    for (uint32_t i = 0; i < trails->all.count; i++) {
        free(trails->all.items[i].points.items);
    }
    free(trails->all.items);
    free(trails->by_slot.items);
}
