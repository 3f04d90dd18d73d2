/* Scenes with one set of types: peon, hall, mill, farm, forge, mine, and the research `sharpen`. */
#pragma once

#include "support/player.h"

enum {
    NATURE = 2 /* the neutral team, after BLUE and RED */
};

/* A peon carries 10 gold in 1 s or 5 wood in 0.5 s. A mine has 95 gold, and a tree 12 wood. */
#define VILLAGE_TYPES                                                                              \
    "'peon': {'base': 'worker', 'builds': ['hall', 'mill', 'farm', 'forge'], 'uses': {'food': 1}," \
    "         'train_time': 1, 'gathers': {'gold': {'time': 1}, 'wood': {'carry': 5, 'time': "     \
    "0.5}}},"                                                                                      \
    "'hall': {'brain': 'building', 'footprint': 3, 'hp': 500, 'depot': ['gold', 'wood'],"          \
    "         'cost': 100, 'build_time': 6, 'provides': {'food': 5}, 'trains': ['peon']},"         \
    "'mill': {'brain': 'building', 'footprint': 2, 'depot': ['wood'], 'cost': {'wood': 10},"       \
    "         'build_time': 2},"                                                                   \
    "'farm': {'brain': 'building', 'footprint': 2, 'hp': 200, 'cost': {'gold': 40, 'wood': 20},"   \
    "         'build_time': 4, 'provides': {'food': 4}},"                                          \
    "'forge': {'brain': 'building', 'footprint': 2, 'cost': 30, 'build_time': 2,"                  \
    "          'requires': ['farm'], 'trains': ['sharpen']},"                                      \
    "'sharpen': {'research': 'sharp', 'cost': 15, 'train_time': 1},"                               \
    "'mine': {'brain': 'building', 'footprint': 2, 'yields': {'gold': 95}}"

/* On a 40 by 20 floor. `more` is further top-level keys, each followed by a comma. */
Scene *village_open(int gold, int wood, const char *more, const char *more_types,
                    const char *units);

#define UNIT(name, type, team, x, y) \
    "{'name': '" name "', 'type': '" type "', 'team': '" team "', 'at': [" #x ", " #y "]},"
#define HALL UNIT("hall", "hall", "blue", 5.5, 10.5)
#define PEON UNIT("peon", "peon", "blue", 9, 10)
#define MINE UNIT("mine", "mine", "nature", 18, 10)

SimVarId var_id(const Scene *scene, const char *name);
int32_t gold_of(const Scene *scene);
int32_t wood_of(const Scene *scene);
int32_t food_of(const Scene *scene);
int32_t load_of(const Scene *scene, const char *unit, const char *var);
SimSlot slot_of(const Scene *scene, const char *unit);

/* These take effect in the next tick. */
void plant(Scene *scene, int x, int y);
void kill_unit(Scene *scene, const char *name);
bool has_tree(const Scene *scene, int x, int y);

/* From blue's first seat, to every unit of a name. */
SimRefusal command_all(Scene *scene, const char *name, SimCommand command);
SimRefusal work_on(Scene *scene, const char *name, SimCommandKind kind, const char *target);
SimRefusal gather_cell(Scene *scene, const char *name, float x, float y);
SimRefusal construct(Scene *scene, const char *builders, const char *type, float x, float y);
SimRefusal train_at(Scene *scene, SimUnitId trainer, const char *type);
SimRefusal command_one(Scene *scene, SimUnitId unit, SimCommandKind kind);

/* The living unit of a type that is in the highest slot. Its id is zero if there is none. */
SimUnitView last_of(const Scene *scene, const char *type);
bool is_site(const Scene *scene, SimUnitId unit);
/* What the latest refusal said. */
SimRefusalText last_refusal(const Scene *scene);
