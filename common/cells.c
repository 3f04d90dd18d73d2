#include "common/cells.h"

/* A body may sink this far into a face: two float steps at the far edge of the largest map. */
static const float TOUCH_TOLERANCE = 0.0005f;

/* A corner between two walls takes two pushes, and a third proves it done. */
enum {
    PUSH_OUT_ROUNDS = 3
};

/* From the nearest point of any closed cell within `radius` to `centre`. False if there is none. */
static bool nearest_contact(const CellMap *map, Vec2 centre, float radius, Vec2 *away)
{
    int left = (int)floorf(centre.x - radius), right = (int)floorf(centre.x + radius);
    int top = (int)floorf(centre.y - radius), bottom = (int)floorf(centre.y + radius);
    float nearest = radius * radius;
    bool found = false;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            if (cells_are_floor(map, x, y)) {
                continue;
            }
            Vec2 offset = vec2(centre.x - float_clamp(centre.x, (float)x, (float)x + 1),
                               centre.y - float_clamp(centre.y, (float)y, (float)y + 1));
            if (vec2_dot(offset, offset) < nearest) {
                nearest = vec2_dot(offset, offset);
                *away = offset;
                found = true;
            }
        }
    }
    return found;
}

bool cells_fit_body(const CellMap *map, Vec2 centre, float radius)
{
    Vec2 away;
    return cells_contain_point(map, centre) &&
           !nearest_contact(map, centre, radius - TOUCH_TOLERANCE, &away);
}

static bool push_out(const CellMap *map, Vec2 *centre, float radius)
{
    for (int round = 0; round < PUSH_OUT_ROUNDS; round++) {
        Vec2 away;
        if (!nearest_contact(map, *centre, radius - TOUCH_TOLERANCE, &away)) {
            return true;
        }
        float distance = vec2_length(away);
        if (distance == 0) {
            return false;
        }
        *centre = vec2_add_scaled(*centre, away, (radius - distance) / distance);
    }
    return false;
}

Vec2 cells_slide_body(const CellMap *map, Vec2 from, Vec2 step, float radius)
{
    /* A part shorter than the radius cannot carry the centre into a wall, let alone past one. */
    float longest_part = float_min(radius * 0.9f, 0.45f);
    int parts = (int)float_min(vec2_length(step) / longest_part, MAP_MAX_SIDE) + 1;
    Vec2 part = vec2_scale(step, 1.0f / (float)parts);
    for (int i = 0; i < parts; i++) {
        Vec2 next = vec2_add(from, part);
        if (!push_out(map, &next, radius)) {
            break;
        }
        from = next;
    }
    return from;
}
