/*
 * The parts of the definitions that make a game of a fight: money, waves, scripts and endings.
 * All zeroes is a game with no rules, but for a team's lives and gold.
 */
#pragma once

#include "sim/language.h"

enum {
    SIM_MAX_GOLD = 1000000000,
    SIM_MAX_FOOTPRINT = 8,
    SIM_MAX_TRAINING_QUEUE = 8,
    SIM_MAX_SPAWNERS = 65535,
    SIM_MAX_BATCH = 65536 /* the units or cells that one command or one spawner makes at once */
};

#define SIM_ENDLESS UINT32_MAX

typedef struct SimSpawnExtras {
    Vec2 facing; /* zero for the middle of the map */
    SimIdList statuses;
} SimSpawnExtras;

/* Everything that tells one new unit from another. */
typedef struct SimSpawn {
    Vec2 at;
    SimNameId name;
    SimTypeId type;
    SimRouteId route;
    SimTeamId team;
    SimTeamId against; /* loses a life when it reaches its goal; or SIM_NO_TEAM */
    SimSeat owner;
    uint16_t waypoint;            /* that whoever made it was heading for; zero for the nearest */
    const SimSpawnExtras *extras; /* may be NULL */
} SimSpawn;

typedef struct SimTypeList {
    const SimTypeId *items;
    uint32_t count;
} SimTypeList;

typedef struct SimGathering {
    SimVarId var;
    int32_t carry; /* in one load */
    uint32_t time; /* to fill one; at least 1 */
} SimGathering;

typedef struct SimEconomy {
    SimVarValues cost;   /* to build one, or to train one squad */
    SimVarValues refund; /* for selling a building */
    bool sellable;
    SimVarValues bounty;
    SimVarValues income; /* to its team each second, while it lives */
    uint32_t train_time;
    uint32_t squad;     /* units that one training makes */
    SimTypeList trains; /* what a unit of this type can train */
    uint8_t footprint;  /* side of the square of cells that a building covers; 0 for other units */

    SimVarValues yields; /* in all, to those who gather from it */
    SIM_LIST(SimGathering) gathers;
    SimIdList depot;     /* the vars that can be delivered to it */
    SimTypeList builds;  /* what a unit of this type can construct */
    uint32_t build_time; /* for one worker; zero if it needs none */
    bool is_constructed; /* it has a build_time, or some type builds it */
    SimVarValues provides, uses;
    SimRequirements requirements;
    bool is_research; /* training it makes no unit, but gives the team a stack of `research` */
    SimStatusId research;
} SimEconomy;

/* NULL if it does not gather that. */
static inline const SimGathering *sim_gathering(const SimEconomy *economy, SimVarId var)
{
    for (uint32_t i = 0; i < economy->gathers.count; i++) {
        if (economy->gathers.items[i].var == var) {
            return &economy->gathers.items[i];
        }
    }
    return NULL;
}

typedef enum SimDifficulty {
    SIM_EASY,
    SIM_NORMAL,
    SIM_HARD,
    SIM_DIFFICULTY_COUNT
} SimDifficulty;

/* Plays for a team while none of its seats is taken. */
typedef struct SimCommander {
    uint32_t interval;     /* between its turns; zero if the team has no commander */
    uint32_t first_attack; /* until this tick it only defends */
    uint32_t attack_size;  /* the recruits that it gathers before it sends them */
    SimTypeList trains;    /* picked from at random; if empty, whatever its buildings offer */
    uint32_t workers;      /* the gatherers that it keeps */
    SimDifficulty difficulty;
    bool has_difficulty; /* so it plays a whole game even if the team has no workers */
} SimCommander;

typedef struct SimTeamRules {
    int32_t lives;       /* negative if the team has none to lose */
    int32_t gold;        /* negative if it has no purse until it earns something */
    SimVarValues income; /* each second */
    SimVarValues vars;   /* starting values */
    uint32_t max_units;  /* it trains none beyond this many; zero for no limit */
    bool own_buildings;  /* what a player builds is that seat's, not the whole team's */
    SimTypeList builds;
    SimCommander commander;
} SimTeamRules;

typedef struct SimObstacleType {
    const char *name;
    int32_t hp;
    float seed_chance; /* for each free neighbouring cell, when it breaks */
    uint8_t seed;      /* the obstacle type that grows there */
    SimVarValues yields;
} SimObstacleType;

typedef struct SimSpawner {
    SimSpawn spawn; /* its name is the spawner's, and its units' */
    Vec2 area;      /* width and height from spawn.at to spread them over; zero for that point */
    uint32_t wave;  /* from 1; zero if it belongs to none */
    uint32_t start; /* counted from its wave's start, if it has one */
    uint32_t interval;
    uint32_t batch;     /* units at a time */
    uint32_t count;     /* in all, or SIM_ENDLESS */
    uint32_t max_alive; /* or SIM_ENDLESS */
} SimSpawner;

/* Waves begin in order. One is cleared when its spawners are spent and their units are gone. */
typedef struct SimWave {
    bool timed;
    uint32_t start; /* a tick if timed; otherwise the wait after all earlier waves are cleared */
    SimVarValues reward; /* when it is cleared, to each hostile team; gold only if it has a purse */
} SimWave;

typedef struct SimScriptStep {
    uint32_t tick;
    SimStep step;
} SimScriptStep;

/* The values are stored in saves and sent to clients: append only. */
typedef enum SimEndingKind {
    SIM_ENDING_COMMAND, /* SIM_COMMAND_END */
    SIM_ENDING_LIVES,   /* in force for every team that has lives */
    SIM_ENDING_LAST_TEAM,
    SIM_ENDING_WAVES,
    SIM_ENDING_DEATH,
    SIM_ENDING_TIME,
    SIM_ENDING_KIND_COUNT
} SimEndingKind;

typedef struct SimEnding {
    SimEndingKind kind;
    SimTeamId winner;        /* with its allies; SIM_NO_TEAM leaves it to the kind of ending */
    SimNameId name;          /* SIM_ENDING_DEATH: of the units that must all die */
    SimTypeList types;       /* or, with no name, theirs. Sites do not count */
    uint32_t tick;           /* SIM_ENDING_TIME */
    const char *description; /* for players; "" if none */
} SimEnding;

/* A mazing creep is one whose route has a single point, its goal. */
typedef struct SimMazing {
    bool may_seal;      /* the last way may be closed, and creeps then attack what closes it */
    uint32_t max_sales; /* that one creep has to put up with, so that none is juggled for ever */
} SimMazing;

typedef struct SimRules {
    uint32_t min_players;
    bool wait_for_ready; /* only players who say that they are ready count toward min_players */
    bool has_sources, has_sites; /* something yields; some type is constructed */
    bool has_end_step;           /* in the script or in any rule */
    SimMazing mazing;

    SimObstacleType *obstacles; /* by cell_obstacle_type */
    uint32_t obstacle_count;
    SimRouteId *lanes; /* the routes that creeps follow, on which nothing may be built */
    uint32_t lane_count;
    SimSpawner *spawners;
    uint32_t spawner_count;
    SimWave *waves;
    uint32_t wave_count;
    SimScriptStep *steps; /* by tick, and then in the file's order */
    uint32_t step_count;
    SimEnding *endings;
    uint32_t ending_count;
} SimRules;

/* The unit that a SIM_COMMAND_SPAWN describes. */
static inline SimSpawn sim_command_spawn(const SimCommand *command)
{
    return (SimSpawn){.at = command->point,
                      .name = command->name,
                      .type = command->type,
                      .route = command->route,
                      .team = command->subject_team,
                      .against = command->against,
                      .owner = command->subject_seat,
                      .extras = command->extras};
}

static inline bool sim_type_list_has(SimTypeList list, SimTypeId type)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i] == type) {
            return true;
        }
    }
    return false;
}

/* Whether the death of such a unit would count toward the ending. */
static inline bool sim_ending_counts(const SimEnding *ending, SimNameId name, SimTypeId type)
{
    return ending->name ? ending->name == name : sim_type_list_has(ending->types, type);
}

/* As scenarios spell it: "time_limit". */
const char *sim_ending_name(SimEndingKind kind);
