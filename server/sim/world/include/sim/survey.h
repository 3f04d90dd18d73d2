/* Whether creeps can get where they are sent, asked of definitions before any world is made. */
#pragma once

#include "sim/defs.h"

typedef struct SimSurvey SimSurvey;

typedef enum SimWay {
    SIM_WAY_OPEN,
    SIM_WAY_SCRAPES,    /* its body brushes closed cells along its route */
    SIM_WAY_TOO_NARROW, /* a smaller body would get through */
    SIM_WAY_CLOSED      /* its route crosses a closed cell, or nothing leads to its goal */
} SimWay;

/* `defs` must outlive it. Buildings that stand from the start count only against mazing creeps. */
SimSurvey *sim_survey_create(const SimDefs *defs);
void sim_survey_destroy(SimSurvey *survey);

/* For a creep with a route. `leg` is the first at fault, from 1, or zero for a mazing creep. */
SimWay sim_survey_way(SimSurvey *survey, const SimSpawn *creep, Vec2 area, uint32_t *leg);
