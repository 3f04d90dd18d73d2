/*
 * The scenes that benchmarks and tests share, at any size. Each is an ordinary scenario of built-in
 * types with default settings, whose script gives the orders at time 0.
 */
#pragma once

#include "common/bytes.h"
#include "common/cells.h"

enum {
    SCENE_TICK_RATE = 30
};

typedef struct BenchScene {
    ByteWriter text; /* the scenario, as JSON */
    uint32_t unit_count;
    /* For each unit in the order of spawning, if it has a goal of its own; otherwise NULL. */
    Vec2 *starts, *goals;
} BenchScene;

void scene_free(BenchScene *scene);

/* Takes over a scene that has no fog, and gives it back with fog. */
BenchScene scene_under_fog(BenchScene scene);

/* Two square blocks of dummies on an open field. Each walks to its twin's place in the other. */
BenchScene scene_swap(uint32_t units);

/* The same on a map, gathered round two points. It has fewer units if there is no room for them. */
BenchScene scene_crossing(const CellMap *map, Vec2 left, Vec2 right, uint32_t units);

/* That crossing between the points a quarter and three quarters of the way across. */
BenchScene scene_choke(const CellMap *map, uint32_t units);

/*
 * Pairs of hostile squads of up to 250 soldiers, which attack-move at each other. The teams are
 * "blue" and "red", with one seat each. The field grows with the armies.
 */
BenchScene scene_battle(uint32_t units, int32_t hp);

/* The battle, where every hit slows and poisons, and one unit in 100 has an aura. */
BenchScene scene_effects(uint32_t units, int32_t hp);

/* The battle's armies with no orders, just out of each other's sight. */
BenchScene scene_idle(uint32_t units);

/* An army of soldiers on an open field that is sent across it by one order. */
BenchScene scene_march(uint32_t units);

/* The march, with a wall built across the army's whole front in a single tick at `seconds`. */
BenchScene scene_wall(uint32_t units, double seconds);
