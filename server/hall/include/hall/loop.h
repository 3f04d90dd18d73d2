/* Runs a hall on a libuv loop. */
#pragma once

#include "hall/hall.h"

#include <uv.h>

typedef struct HallLoop HallLoop;

/* Called after every hall_step. */
typedef void HallStepped(void *context);

/* With `watch`, edits to the matches' scenario files are applied as they are saved. */
HallLoop *hall_loop_start(Hall *hall, uv_loop_t *loop, bool watch, HallStepped *stepped,
                          void *context, Error *err);

/* It frees itself once the loop has run on. Let that happen before hall_destroy. */
void hall_loop_close(HallLoop *driver);
