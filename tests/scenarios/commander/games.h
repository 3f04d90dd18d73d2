/* Small games for commanders, and what to ask of them. They tick 10 times a second, to be quick. */
#pragma once

#include "support/player.h"

enum {
    NATURE = 2 /* the neutral team of TEAMS */
};

/* Two resources and supply. A scene adds `types` of its own, and closes that object. */
#define VILLAGE                                                                                \
    "'tick_rate': 10, 'vars': {'wood': {'of': 'team', 'start': 100}, 'food': {'of': 'team'}}," \
    "'terrain': {'water': {'sea': 1}}, 'obstacles': {'tree': {'yields': {'wood': 200}}},"      \
    "'types': {'mine': {'brain': 'building', 'footprint': 2, 'yields': {'gold': 100000}},"     \
    "'house': {'brain': 'building', 'footprint': 2, 'build_time': 4, 'cost': {'wood': 30}},"   \
    "'farm': {'base': 'house', 'provides': {'food': 6}},"                                      \
    "'hall': {'base': 'house', 'footprint': 3, 'hp': 600, 'cost': {'gold': 100, 'wood': 50},"  \
    "  'depot': ['gold', 'wood'], 'provides': {'food': 6}, 'trains': ['peon']},"               \
    "'recruit': {'base': 'soldier', 'cost': 40, 'train_time': 3, 'uses': {'food': 1}},"        \
    "'serf': {'base': 'worker', 'cost': 30, 'train_time': 3, 'uses': {'food': 1}, 'gathers':"  \
    "  {'gold': {'carry': 10, 'time': 1}, 'wood': {'carry': 10, 'time': 1}}},"

#define CAMP                                                        \
    "'peon': {'base': 'serf', 'builds': ['hall', 'farm', 'camp']}," \
    "'camp': {'base': 'house', 'footprint': 3, 'trains': ['recruit']}"

/* Takes the commander's settings. */
#define TEAMS                                                                   \
    "'teams': [{'name': 'blue', 'gold': 100, 'builds': [], 'commander': {%s}}," \
    "{'name': 'red'}, {'name': 'green', 'neutral': true}],"

/* In the top left 24 by 24 cells. */
#define BLUE_BASE                                                           \
    "{'name': 'hall', 'type': 'hall', 'team': 'blue', 'at': [11.5, 11.5]}," \
    "{'type': 'peon', 'team': 'blue', 'count': 3, 'area': [8, 14, 4, 2]},"  \
    "{'name': 'mine', 'type': 'mine', 'team': 'green', 'at': [6, 6]}"

typedef struct Patch {
    char letter; /* '#', 't' for trees or '~' for water */
    int x, y, width, height;
} Patch;

/* The `map` key, with a wood for BLUE_BASE and then these patches. It is in one buffer. */
const char *draw_map(int width, int height, const Patch *patches, size_t count);
#define MAP(width, height, ...) \
    draw_map(width, height, (Patch[]){__VA_ARGS__}, COUNT_OF(((Patch[]){__VA_ARGS__})))
#define OPEN_MAP(width, height) draw_map(width, height, NULL, 0)

typedef struct Found {
    SimUnitView units[256];
    uint32_t count;
} Found;

/* A team's living units of a type, sites included. */
Found find_all(const Scene *scene, SimTeamId team, const char *type);
uint32_t count_finished(const Scene *scene, SimTeamId team, const char *type);

/* Kills all of blue's units of a type. Each of these two takes a tick. */
void destroy_all(Scene *scene, const char *type);
void spawn_many(Scene *scene, const char *type, SimTeamId team, int count, Vec2 at);

#define PLAY_UNTIL(scene, seconds, condition) \
    RUN_UNTIL(scene, (seconds)*sim_defs((scene)->world)->tick_rate / 30.0, condition)
