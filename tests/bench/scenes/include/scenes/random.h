/* Ordinary scenarios made up from a seed, for finding the ones that cost too much. */
#pragma once

#include "scenes/scene.h"

/*
 * The seed alone picks the kind of map, the armies, their brains, rules and orders; the field grows
 * with the units. The scenario's description lists the picks.
 */
BenchScene scene_random(uint64_t seed, uint32_t units);
