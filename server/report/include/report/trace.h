/* The trace: JSON Lines, each with every unit and the events since the line before. */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

typedef struct Trace Trace;

/* A line for every `every` ticks, which is at least 1. The path "-" is standard output. */
Trace *trace_open(const char *path, uint32_t every, Error *err);

/*
 * Call it for the world as it starts, and then after each tick. The world may be another from one
 * call to the next. Once it has failed it writes nothing more.
 */
bool trace_tick(Trace *trace, const SimWorld *world, Error *err);

/*
 * Frees the trace, which may be NULL. Given the world, it first adds a line for a last tick that
 * fell between two lines, so that no event is lost.
 */
bool trace_close(Trace *trace, const SimWorld *world, Error *err);
