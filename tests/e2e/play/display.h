/* muster-play on an X server of its own, worked by real mouse and key events. */
#pragma once

#include "common/vec2.h"
#include "support/process.h"

#include <stdint.h>

/* The places below are cells of a map of this size, which the window shows whole. */
#define DISPLAY_MAP_SIZE "[26, 15]"

/* Starts the X server, which programs started from now on will use. */
void display_open(void);
void display_close(void);

#define PLAY(...) PROCESS_START(PROGRAM("muster-play"), "--window", "640x480", __VA_ARGS__)

/* The words of an xdotool command, such as "key ctrl+1". */
void xdotool(const char *words);
void point_at(Vec2 place);
void left_click(Vec2 place);
void right_click(Vec2 place);
void drag(Vec2 from, Vec2 to);

typedef struct Pixel {
    uint8_t blue, green, red;
} Pixel;

Pixel pixel_in_window(long x, long y);
Pixel pixel_at(Vec2 place);
