/* How well a crowd of bodies of radius 0.4 moves, whoever moves it. */
#pragma once

#include "sim/world.h"

/* Writes where the living units are, in slot order, and returns how many: below sim_slot_end. */
uint32_t quality_positions(const SimWorld *world, Vec2 *positions);

/* The share of units with a neighbour nearer than 0.72. */
double quality_overlap(const CellMap *map, const Vec2 *positions, uint32_t count);

/* The share of units within 2 cells of their own goal. */
double quality_arrived(const Vec2 *positions, const Vec2 *goals, uint32_t count);

/* How many units are more than a quarter of a cell from where they started. */
uint32_t quality_under_way(const Vec2 *positions, const Vec2 *starts, uint32_t count);

/* How many units have their centre in a closed cell or off the map. */
uint32_t quality_in_walls(const CellMap *map, const Vec2 *positions, uint32_t count);
