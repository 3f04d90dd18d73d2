/* What the rules have made of units and teams: vars, statuses, stats and cooldowns. */
#pragma once

#include "sim/world.h"

/* A var of the match, a team or a seat; it ignores what it does not need. False if it is absent. */
bool sim_shared_var(const SimWorld *world, SimVarId var, SimTeamId team, SimSeat seat,
                    int32_t *value);

/* The declared ones that it has, by id. `vars` has room for SIM_MAX_VARS. Returns how many. */
size_t sim_unit_vars(const SimWorld *world, SimSlot slot, SimVarValue *vars);

typedef struct SimStatusView {
    SimStatusId status;
    uint16_t stacks;
    uint32_t ends_at; /* a tick; zero if it is permanent */
    SimRuleId rule;   /* that last applied it, or zero */
} SimStatusView;

/* By id, and with those that it has through its team. There must be room for SIM_MAX_TAGS. */
size_t sim_unit_statuses(const SimWorld *world, SimSlot slot, SimStatusView *statuses);
size_t sim_team_statuses(const SimWorld *world, SimTeamId team, SimStatusView *statuses);

/* The tick from which its cooldown lets it cast again. */
uint32_t sim_ability_ready_at(const SimWorld *world, SimSlot slot, SimAbilityId ability);

/* Whether a `cast` would now be accepted, given a good target; if not, why. */
SimRefusal sim_ability_check(const SimWorld *world, SimSlot slot, SimAbilityId ability);

typedef struct SimStatsView {
    int32_t hp;  /* at full health */
    float speed; /* zero while it cannot move */
    float sight, detect, armor;
    SimWeapon weapon;
    uint8_t disables; /* SIM_DISABLE_ bits */
    bool casting;     /* it stands for an ability's cast_time */
    SimAbilityId ability;
} SimStatsView;

SimStatsView sim_unit_stats(const SimWorld *world, SimSlot slot);

/* What a worker carries, and what is left of a unit's `yields`. */
int32_t sim_unit_load(const SimWorld *world, SimSlot slot, SimVarId var);
int32_t sim_unit_stock(const SimWorld *world, SimSlot slot, SimVarId var);
/* What is left in the obstacle at a point. */
int32_t sim_cell_stock(const SimWorld *world, Vec2 at, SimVarId var);
/* The ticks of one worker that a site still needs; zero for any other unit. */
uint32_t sim_unit_work_left(const SimWorld *world, SimSlot slot);
/* A supply's value is this less what is used. */
int32_t sim_team_provided(const SimWorld *world, SimTeamId team, SimVarId var);

/* What a `say` or a `warning` says; "" for other events. Valid until the next tick. */
const char *sim_event_text(const SimWorld *world, const SimEvent *event);
