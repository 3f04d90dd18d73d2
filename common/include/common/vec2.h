/* Plane vectors. Only exactly rounded operations, so every machine gets the same bits. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

/* Compare and select, because fminf and the native instructions disagree on signed zeros. */
static inline float float_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float float_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float float_clamp(float value, float low, float high)
{
    return float_min(float_max(value, low), high);
}

static inline Vec2 vec2(float x, float y)
{
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, float factor)
{
    return vec2(v.x * factor, v.y * factor);
}

static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float factor)
{
    return vec2_add(a, vec2_scale(b, factor));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the right of a, with y growing downward. */
static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn to the right. */
static inline Vec2 vec2_right(Vec2 v)
{
    return vec2(-v.y, v.x);
}

static inline float vec2_length(Vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance_squared(Vec2 a, Vec2 b)
{
    Vec2 between = vec2_sub(b, a);
    return vec2_dot(between, between);
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return sqrtf(vec2_distance_squared(a, b));
}

static inline bool vec2_equal(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* The unit vector along v, or `otherwise` when v is too short to have a direction. */
static inline Vec2 vec2_direction(Vec2 v, Vec2 otherwise)
{
    float length = vec2_length(v);
    return length > 1e-6f ? vec2(v.x / length, v.y / length) : otherwise;
}

static inline Vec2 vec2_at_most_unit(Vec2 v)
{
    return vec2_length(v) > 1 ? vec2_direction(v, v) : v;
}

static inline bool vec2_is_finite(Vec2 v)
{
    return isfinite(v.x) && isfinite(v.y);
}
