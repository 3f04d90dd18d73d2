/* Writes a replay as a match goes. One thread at a time may use a recorder. */
#pragma once

#include "content/scenario.h"
#include "sim/world.h"

typedef struct Recorder Recorder;

/* Starts from the world as it stands. Keeps no pointer to its arguments. */
Recorder *recorder_create(const char *path, const Scenario *scenario, const SimWorld *world,
                          Error *err);

/*
 * Call it after each sim_world_tick, with that tick's commands. Once it has failed it records
 * nothing more, and the file plays up to there.
 */
bool recorder_tick(Recorder *recorder, const SimWorld *world, const SimCommand *commands,
                   size_t count, Error *err);

/* Call it after sim_world_redefine, with the new scenario and the new world. */
bool recorder_reload(Recorder *recorder, const Scenario *scenario, const SimWorld *world,
                     Error *err);

/*
 * Ends the file with the world of the latest call, and frees the recorder, which may be NULL. False
 * if anything was lost.
 */
bool recorder_close(Recorder *recorder, const SimWorld *world, Error *err);
