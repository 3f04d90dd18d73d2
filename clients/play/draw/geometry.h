/* Rectangles and angles, on the screen or on the map. */
#pragma once

#include "common/vec2.h"

#define TURN 6.2831853f

typedef struct Rect {
    float x, y, w, h;
} Rect;

static inline Rect rect_between(Vec2 a, Vec2 b)
{
    return (Rect){float_min(a.x, b.x), float_min(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

static inline Rect rect_grow(Rect rect, float by)
{
    return (Rect){rect.x - by, rect.y - by, rect.w + 2 * by, rect.h + 2 * by};
}

static inline Rect rect_around(Vec2 centre, float half_side)
{
    return rect_grow((Rect){centre.x, centre.y, 0, 0}, half_side);
}

static inline Vec2 rect_start(Rect rect)
{
    return vec2(rect.x, rect.y);
}

static inline Vec2 rect_end(Rect rect)
{
    return vec2(rect.x + rect.w, rect.y + rect.h);
}

static inline Vec2 rect_centre(Rect rect)
{
    return vec2(rect.x + rect.w / 2, rect.y + rect.h / 2);
}

static inline bool rect_contains(Rect rect, Vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

static inline Vec2 rect_nearest(Rect rect, Vec2 point)
{
    return vec2(float_clamp(point.x, rect.x, rect.x + rect.w),
                float_clamp(point.y, rect.y, rect.y + rect.h));
}

static inline Vec2 heading(float angle)
{
    return vec2(cosf(angle), sinf(angle));
}

static inline Vec2 point_between(Vec2 from, Vec2 to, float fraction)
{
    return vec2_add_scaled(from, vec2_sub(to, from), fraction);
}

static inline Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point)
{
    Vec2 along = vec2_sub(to, from);
    float fraction = vec2_dot(vec2_sub(point, from), along) / (vec2_dot(along, along) + 1e-9f);
    return point_between(from, to, float_clamp(fraction, 0, 1));
}
