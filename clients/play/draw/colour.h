#pragma once

#include "common/vec2.h"

#include <stdint.h>

/* 0xRRGGBBAA, which is SDL_PIXELFORMAT_RGBA8888. */
typedef uint32_t Colour;

#define WHITE 0xffffffffu
#define BLACK 0x000000ffu
#define BACKDROP 0x0d1117ffu
#define PANEL 0x141a23ebu
#define PALE 0xe9eef5ffu
#define MUTED 0x98a6b8ffu
#define GOLD 0xffd25effu
#define GOOD 0x7be382ffu
#define BAD 0xff6b5effu
#define CALM 0x7cc8ffffu

static inline Colour colour_mix(Colour from, Colour to, float fraction)
{
    uint32_t part = (uint32_t)(float_clamp(fraction, 0, 1) * 256), rest = 256 - part;
    uint32_t low = (from & 0x00ff00ffu) * rest + (to & 0x00ff00ffu) * part;
    uint32_t high = (from >> 8 & 0x00ff00ffu) * rest + (to >> 8 & 0x00ff00ffu) * part;
    return (low >> 8 & 0x00ff00ffu) | (high & 0xff00ff00u);
}

static inline Colour colour_fade(Colour colour, float opacity)
{
    return (colour & ~0xffu) | (uint32_t)((float)(colour & 0xff) * float_clamp(opacity, 0, 1));
}

/* Toward white above zero, and toward black below. */
static inline Colour colour_light(Colour colour, float light)
{
    return colour_mix(colour, (light > 0 ? ~0xffu : 0) | (colour & 0xff), fabsf(light));
}
