/* The teams, types, routes and rules of a match, in the form that the public calls hand out. */
#pragma once

#include "list.h"
#include "muster.h"

#include "common/move_class.h"
#include "proto/game.h"

/* Either meets it. Each is one more than its number, and zero is none. */
typedef struct Requirement {
    uint32_t type, effect;
} Requirement;

typedef struct Requirements {
    const Requirement *items;
    uint32_t count;
} Requirements;

typedef struct Amounts {
    const MusterValue *items;
    uint32_t count;
} Amounts;

typedef struct UnitType {
    MusterType info;
    float step; /* cells a tick */
    const char **states;
    const Detail *details; /* what its units' columns hold */
    uint32_t detail_count;
    MusterEconomy economy;
    Requirements requirements;
    uint32_t squad;
} UnitType;

/* Zero is empty. */
typedef struct Definitions {
    const char *description; /* may be NULL */
    uint32_t wave_count, time_limit;
    MusterEnding endings[WIRE_MAX_ENDINGS];
    uint32_t ending_count;
    uint32_t next_wave;   /* like the endings' counts, it is told anew with new definitions */
    ByteWriter teams;     /* MusterTeam */
    ByteWriter types;     /* UnitType */
    ByteWriter routes;    /* MusterRoute */
    ByteWriter vars;      /* MusterVar */
    ByteWriter effects;   /* MusterEffect */
    ByteWriter abilities; /* MusterAbility */

    ByteWriter ability_requirements; /* Requirements, one for each ability */
    const char *obstacles[CELL_MAX_OBSTACLE_TYPES];
    Amounts obstacle_yields[CELL_MAX_OBSTACLE_TYPES];
    uint32_t obstacle_count;
    const char *terrains[CELL_MAX_TERRAINS];
    uint32_t terrain_count;
    MoveClass classes[CLASS_MAX_COUNT];
    uint32_t class_count;
    struct Allocation *allocations; /* what the others point to */
} Definitions;

/* False if they are malformed or memory ran out. Free them either way. */
bool definitions_read(Definitions *definitions, ByteReader in, uint32_t tick_rate);
void definitions_take_progress(Definitions *definitions, const Progress *progress);
void definitions_free(Definitions *definitions);

/* NULL if there is none. */
#define definitions_type(definitions, index) LIST_AT(&(definitions)->types, UnitType, index)
#define definitions_team(definitions, index) LIST_AT(&(definitions)->teams, MusterTeam, index)
#define definitions_var(definitions, index) LIST_AT(&(definitions)->vars, MusterVar, index)
#define definitions_effect(definitions, index) LIST_AT(&(definitions)->effects, MusterEffect, index)
