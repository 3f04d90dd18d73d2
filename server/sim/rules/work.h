/* What the files of the rules share. */
#pragma once

#include "common/site.h"
#include "common/sort.h"
#include "rules/economy.h"
#include "spread.h"

/* docs/effects.md states these limits. */
enum {
    MAX_CHAIN_DEPTH = 32,
    MAX_DELAYED_STEPS = 65536,
    MAX_CONTACTS = 256, /* of one unit's `near` hook */
    /* The rules' budget for a tick. One is about a step, or a unit that a filter tests. */
    WORK_A_TICK = 250000,
    WORK_A_UNIT = 64,
    SORT_WORK = 32,
    SPAWN_WORK = 16,
    SEARCH_WORK = 2000 /* for a change of cells, or a check that a way stays open */
};

/* Steps that are to run later in this tick. With a hook, only if that still holds then. */
typedef struct Trigger {
    RuleContext context;
    const SimHook *hook;
    SimSteps steps;
} Trigger;

/* A living creep that finds its own way. */
typedef struct MazingCreep {
    UnitRef ref;
    uint32_t sales; /* of buildings, in its lifetime */
} MazingCreep;

/* A damaged obstacle. They are kept in order of cell. */
typedef struct ObstacleDamage {
    uint32_t cell;
    int32_t damage;
} ObstacleDamage;

/* What has been gathered from an obstacle. They are kept in order of cell. */
typedef struct CellHarvest {
    uint32_t cell;
    int32_t taken;
    SimVarId var;
    uint16_t spare;
} CellHarvest;

typedef struct WorkReport {
    UnitRef worker;
    bool done;
} WorkReport;

typedef struct Leaver {
    UnitRef ref;
    SimRuleId rule; /* that took it away, for its event */
} Leaver;

typedef struct Broken {
    int x, y;
    Cell was;
} Broken;

typedef struct CreepWay {
    Vec2 from, goal;
    float radius;
    Nav *nav;
} CreepWay;

typedef struct RulesWork {
    /* Derived from the state. */
    uint32_t *spawner_alive;
    uint32_t next_step;
    uint32_t last_scripted_spawn[SIM_MAX_TEAMS]; /* a tick */
    uint32_t untargetable[SIM_MAX_TEAMS]; /* living units of such types, which count for nothing */
    SimTeamMask join_spawns;              /* the teams that get units when a player joins */
    bool units_earn;
    SlotList area_rules;
    float widest_near;
    bool near_always;         /* some `near` hook can come to hold while nobody moves */
    bool *warned;             /* by rule */
    SlotList sources, depots; /* finished and alive, in order of slot */
    struct Calls *calls;      /* NULL without Lua */

    /* What has happened in this tick, for its end to deal with. */
    ARRAY(Trigger) triggers;
    ARRAY(Leaver) leaving;
    const RuleContext *context; /* of the step that is taking effect */
    int64_t budget, full_budget;
    uint32_t draws;
    uint16_t message; /* that is being announced */
    bool is_cut;
    bool crowd_moved; /* since it was sorted */
    bool after_thinking;
    SimTeamMask *losses; /* for each ending: the teams that lost a unit that it counts */
    ARRAY(Broken) broken;
    ARRAY(WorkReport) reports;
    uint32_t cells_searched; /* for sources, since the reports began to be answered */
    uint16_t lacking;        /* the index of the latest Lack that refused a command */

    /* Scratch. */
    SlotList selection, squad, found;
    ARRAY(uint64_t) keys;
    ContactList contacts;
    ARRAY(uint64_t) selected; /* a bit for each slot, all zero between commands */
    PlaceList places;
    ARRAY(CreepWay) ways;
    bool *wave_busy;
} RulesWork;

static const float FARTHEST_POINT = 4 * MAP_MAX_SIDE;
/* From a source that is used up, within which a worker looks for another. */
static const float NEXT_SOURCE_RADIUS = 40;

static inline void raise_team_event(Rules *rules, SimEventKind kind, SimTeamId team, int32_t amount)
{
    event_raise(rules->core, (SimEvent){.kind = kind, .team = team, .amount = amount});
}

/*
 * Who does what is being done to `subject`, which may be zero: the unit whose step it is, or
 * nobody. What a status that no unit applied does to others is its bearer's doing.
 */
static inline Source rules_source(const Rules *rules, SimSlot subject)
{
    const RuleContext *context = rules->work->context;
    if (!context) {
        return NOBODY.who;
    }
    bool to_bearer = rules->core->units[subject].ref == context->self.who.ref;
    return context->from_other && (context->other.who.ref || to_bearer) ? context->other.who
                                                                        : context->self.who;
}

/* Whether a rule is doing it, rather than a player, a director or the script. */
static inline bool rules_are_acting(const Rules *rules)
{
    return rules->work->context && rules->work->context->depth > 0;
}

static inline bool unit_is_hooked(const Rules *rules, SimSlot slot, SimHookEvent event)
{
    const SimLanguage *language = &rules->defs->language;
    return language->hooked_events >> event & 1 &&
           (language->hooks.events | unit_stats(rules->stats, slot)->hooked) >> event & 1;
}

static inline uint32_t team_headcount(const Rules *rules, SimTeamId team)
{
    return rules->core->alive[team] - rules->work->untargetable[team];
}

static inline Vec2 nearest_on_map(const Rules *rules, Vec2 point)
{
    const CellMap *map = &rules->terrain->grid.map;
    return vec2(float_clamp(point.x, 0, (float)map->width - 0.01f),
                float_clamp(point.y, 0, (float)map->height - 0.01f));
}

static inline bool area_is_on_map(const Rules *rules, Vec2 corner, Vec2 area)
{
    const CellMap *map = &rules->terrain->grid.map;
    return cells_contain_point(&rules->terrain->grid.map, corner) && area.x >= 0 &&
           corner.x + area.x <= (float)map->width && area.y >= 0 &&
           corner.y + area.y <= (float)map->height;
}

static inline bool is_team(const Rules *rules, SimTeamId team)
{
    return team < rules->defs->team_count;
}

static inline bool is_seat(const Rules *rules, SimTeamId team, SimSeat seat)
{
    return is_team(rules, team) && seat <= rules->defs->teams[team].seats;
}

static inline SimRefusal refuse_for(Rules *rules, Lack lack)
{
    rules->work->lacking = lack.refusal ? lack.index : rules->work->lacking;
    return lack.refusal;
}

/* A var of seats is its owner's, or else that of whoever gave the command. */
static inline Holder payer_for(const Rules *rules, SimSlot slot, SimSeat sender)
{
    Holder holder = holder_of_unit(rules->core, slot);
    holder.seat = holder.seat ? holder.seat : sender;
    return holder;
}

/* budget.c */
void rules_reset_budget(Rules *rules);
/* False once the tick's budget is spent. */
bool rules_spend(Rules *rules, SimRuleId rule, uint32_t amount);
/* Once for each rule. */
void rule_warn(Rules *rules, SimRuleId rule, const char *problem, int limit);
/* Until the end of the tick. Returns its place in rules->texts. */
uint32_t keep_text(Rules *rules, const char *text);
void raise_text(Rules *rules, SimEvent event, const char *text);

/* queries.c */
Party rules_party(const Rules *rules, SimSlot slot);
/* Brings it up to date, if its unit is still there. */
void party_refresh(const Rules *rules, Party *party);
bool context_spend(Rules *rules, const RuleContext *context, uint32_t work);
bool rules_judge(Rules *rules, const SimCondition *condition, RuleContext *context);
/* With `most` above zero, only the first so many, by the filter's order. */
void rules_find(Rules *rules, const SimFilter *filter, RuleContext *context, uint32_t most,
                SlotList *found);
SimTeamId step_team(const Rules *rules, const SimStep *step, const RuleContext *context);
/* NULL if a live reload has taken it away. */
const SimStep *delayed_step(const Rules *rules, const DelayedStep *delayed);
/* The teams that it gives units that an ending counts, or any units if that is NULL. */
SimTeamMask step_spawns_for(const Rules *rules, const SimStep *step, const RuleContext *context,
                            const SimEnding *ending);

/* hooks.c: these only list what is to run. */
void trigger_add(Rules *rules, Trigger trigger, SimRuleId rule);
void hook_trigger(Rules *rules, const SimHook *hook, const RuleContext *context);
/* Once for each of its `units`, or else once. */
void hook_trigger_for_all(Rules *rules, const SimHook *hook, const RuleContext *context);
/* For an event that happens to $self. */
void hooks_raise(Rules *rules, SimHookEvent event, uint32_t key, const RuleContext *context);
void hooks_raise_about(Rules *rules, SimHookEvent event, SimSlot slot);
/* For an event of the whole match, or of a seat. */
void hooks_announce(Rules *rules, SimHookEvent event, uint32_t key, Holder seat, int32_t amount);
/* For a unit's own timed hooks. `node` is the status that has them, if any. */
RuleContext timer_context(const Rules *rules, SimSlot slot, const ActiveStatus *node);
void status_expire(Rules *rules, SimSlot slot, const ActiveStatus *node);

/* calls.c */
void calls_create(Rules *rules);
void calls_destroy(struct Calls *calls);
bool calls_check(const Rules *rules, Error *err);
/* Returns what a RuleContext knows it by. */
uint16_t calls_note_message(Rules *rules, uint32_t topic, const char *text);
/* Runs the function, and returns the steps that it gave. They last until call_end. */
SimSteps call_begin(Rules *rules, const SimCall *call, const RuleContext *context);
void call_end(Rules *rules);

/* kept_steps.c */
bool kept_step_add(Rules *rules, const SimOperands *operands, uint32_t due);
bool kept_steps_are_sound(const Rules *rules);

/* steps.c */
void steps_run(Rules *rules, SimSteps steps, RuleContext *context);
/* Runs the triggers, and those that they set off. */
void hooks_run(Rules *rules);
void delayed_steps_run(Rules *rules);

/* timers.c and contacts.c: these trigger hooks. */
void timers_run(Rules *rules);
void contacts_update(Rules *rules);
void contacts_rebuild(Rules *rules);

/* commands.c: checks and applies a command, and raises the event if it is refused. */
void command_run(Rules *rules, const SimCommand *command);
/* Its two halves. With `selected`, work->selection holds its units already. */
SimRefusal command_apply(Rules *rules, SimCommand command, bool selected);
void command_refuse(Rules *rules, const SimCommand *command, SimRefusal refusal);

/* statuses.c */
SimRefusal command_change_status(Rules *rules, const SimCommand *command);
void status_set_stacks(Rules *rules, SimSlot slot, ActiveStatus *node, uint32_t own, uint32_t team);
void statuses_give(Rules *rules, SimSlot slot, SimIdList statuses);
/* Those of its new type, but for any that it still has from the type `before`. */
void statuses_give_anew(Rules *rules, SimSlot slot, SimIdList before);
/* Call it after those three, and after a change of type or team. */
void statuses_changed(Rules *rules, SimSlot slot);
void team_statuses_expire(Rules *rules);

/* abilities.c */
SimRefusal command_cast(Rules *rules, const SimCommand *command);
SimRefusal ability_land(Rules *rules, SimSlot slot, const Cast *cast);

/* changes.c */
SimRefusal command_morph(Rules *rules, const SimCommand *command);
SimRefusal command_teleport(Rules *rules, const SimCommand *command);
SimRefusal command_push(Rules *rules, const SimCommand *command);
SimRefusal command_convert(Rules *rules, const SimCommand *command);
SimRefusal command_remove(Rules *rules, const SimCommand *command);

/* messages.c */
SimRefusal command_signal(Rules *rules, const SimCommand *command);
SimRefusal command_say(Rules *rules, const SimCommand *command);
SimRefusal command_seat(Rules *rules, const SimCommand *command);
SimRefusal command_message(Rules *rules, const SimCommand *command);

/* spawning.c */
SimRefusal command_spawn(Rules *rules, const SimCommand *command);

/* selection.c */
/* work->selected, with room for every slot. */
uint64_t *selection_marks(Rules *rules);
/* Adds a unit to work->selection unless its mark says that it is there. */
void selection_add(Rules *rules, SimSlot slot);
void selection_clear_marks(Rules *rules);
/* Lists in work->selection the distinct units that the sender may command and that take it. */
SimRefusal selection_make(Rules *rules, const SimCommand *command, bool selected);
/* Cuts the selection, or else a `build`'s units, down to those of one team who can build it. */
void selection_of_builders(Rules *rules, const SimCommand *command);
/* The living target that it names, if the sender sees that. */
SimSlot selection_target(Rules *rules, const SimCommand *command);

/* placement.c: spawns at each of work->places, and lists the new units in work->squad. */
void spawn_at_places(Rules *rules, SimSpawn spawn);
/* Fills work->places over an area from spawn->at, or on that point if the area is zero. */
void places_over_area(Rules *rules, const SimSpawn *spawn, Vec2 area, uint32_t count);
/* As unit_spawn, with its statuses and hooks, and enters the unit in the rules' accounts. */
SimSlot rules_spawn(Rules *rules, const SimSpawn *spawn);
/* The same in two parts, between which a building is a site. */
SimSlot rules_spawn_site(Rules *rules, const SimSpawn *spawn);
void rules_finish_site(Rules *rules, SimSlot slot);

/* The scenario's own. */
bool units_place(Rules *rules, Error *err);

/* spawners.c */
void spawners_run(Rules *rules);
SimRefusal command_wave(Rules *rules, const SimCommand *command);
void waves_note_cleared(Rules *rules);
/* Whether it will make no more units. */
bool spawner_is_spent(const Rules *rules, uint32_t index);
void spawners_carry_over(Rules *rules, const Rules *old);

/* money.c */
SimRefusal command_change_var(Rules *rules, const SimCommand *command);
/* Gives it so many times: -1 takes it. */
void price_pay(Rules *rules, SimVarValues price, Holder holder, int times);
void price_pay_team(Rules *rules, SimVarValues price, SimTeamId team, bool opens_purse);
void teams_pay_income(Rules *rules);
void teams_raise_changes(Rules *rules);

/* buildings.c */
SimRefusal command_build(Rules *rules, const SimCommand *command);
/* As site_check, and whether it would close the creeps' last way. */
SimRefusal building_check(Rules *rules, SimTypeId type, Vec2 at, SimTeamId viewer);
SimRefusal building_sell(Rules *rules, const SimCommand *command);
SimRefusal command_cancel(Rules *rules, const SimCommand *command);

/* ground.c: why closing these cells would be wrong, as far as `viewer`, a team or none, can tell.
 */
SimRefusal site_check(Rules *rules, Site site, const MoveClass *moves, SimTeamId viewer,
                      SimTeamMask blockers);
bool site_is_beside_ground_of(const Rules *rules, Site site, const MoveClass *moves,
                              SimTeamId viewer);

/* spots.c: sends it there. False if it cannot get there. */
bool job_assign(Rules *rules, SimSlot worker, JobStage stage, Spot spot);

/* gathering.c and construction.c. Each `advance` is false once the worker's order is done. */
SimRefusal command_gather(Rules *rules, const SimCommand *command);
SimRefusal gather_at(Rules *rules, const SimSlot *workers, uint32_t count, Spot source, bool queue);
bool gathering_advance(Rules *rules, SimSlot slot, bool done);
SimRefusal command_repair(Rules *rules, const SimCommand *command);
/* Of an undamaged site, after so many ticks of work. */
int32_t site_health(const Rules *rules, SimSlot slot, uint32_t done);
bool construction_advance(Rules *rules, SimSlot slot, bool done);

/* jobs.c: answers the workers' reports. */
void jobs_run(Rules *rules);

/* mazing.c */
bool mazing_would_seal(Rules *rules, Site site, SimTeamId viewer);
/* Counts a sale against every mazing creep. False if one that `seller` sees has had enough. */
bool mazing_allow_sale(Rules *rules, SimTeamId seller);
void mazing_forget_gone(Rules *rules);

/* training.c */
SimRefusal training_add(Rules *rules, const SimSlot *slots, uint32_t count, SimTypeId type,
                        uint32_t wanted, SimSeat payer);
SimRefusal training_cancel(Rules *rules, SimSlot slot, SimSeat payer);
/* Gives back what is in its queue, and forgets its rally point. */
void training_give_up(Rules *rules, SimSlot slot, SimSeat payer);
void training_set_rally(Rules *rules, SimSlot slot, Vec2 point);

/* How many more units a team's `max_units` lets it train or summon. */
uint32_t rules_room_for_units(const Rules *rules, SimTeamId team);
void training_run(Rules *rules);

/* obstacles.c: for SIM_COMMAND_SET_CELL. */
SimRefusal cells_set(Rules *rules, Vec2 corner, Vec2 area, Cell cell);
void rules_hit_cell(Rules *rules, int x, int y, int32_t damage);
void obstacles_break(Rules *rules);

void obstacle_take(Rules *rules, Vec2 at, SimVarId var, int32_t amount);

/* endings.c */

void endings_decide(Rules *rules);
/* `winner` wins with its allies; SIM_NO_TEAM is a draw. */
void match_award(Rules *rules, SimEndingKind kind, SimTeamId winner);

/* intents.c: a hit from rules_source. It kills at once. */
void rules_damage(Rules *rules, SimSlot victim, int32_t amount, uint8_t kind);

/* trainers.c */
Trainer *trainer_make(Rules *rules, SimSlot slot);
void trainer_forget(Rules *rules, SimSlot slot);
/* Enters its queue in its team's supply, or with a sign of -1 takes it out. */
void trainer_count(Rules *rules, const Trainer *trainer, int sign);

static inline uint32_t squad_size(const Rules *rules, SimTypeId type)
{
    return u32_max(rules->defs->types[type].economy.squad, 1);
}

/* units.c */
/* Enters a living unit in the counts, or with a sign of -1 takes it out. */
void rules_count(Rules *rules, SimSlot slot, int sign);
/* For a living unit. `spawner` is from 1, or zero for none. */
void rules_set_origin(Rules *rules, SimSlot slot, uint32_t spawner);
/* Removes a dead unit, once no rule can need it. */
void rules_remove(Rules *rules, SimSlot slot);
void rules_remove_leavers(Rules *rules);
void rules_note_death(Rules *rules, const Hit *fatal);
void rules_note_loss(Rules *rules, SimSlot slot);
/* Raises `goal`, takes the life and removes the unit. */
void rules_reach_goal(Rules *rules, SimSlot slot);
/* Takes a living unit out of the game without a death. */
void rules_withdraw(Rules *rules, SimSlot slot);

static inline bool creep_is_mazing(const SimDefs *defs, SimTypeId type, SimRouteId route)
{
    return route && defs->routes[route].point_count == 1 &&
           sim_behaviour_is_creep(&defs->types[type].behaviour);
}

/* door.c: fills `places` for a squad that makes for the goal, or empties it if there is no room. */
void door_find_places(Rules *rules, SimSlot trainer, SimTypeId type, Vec2 goal, uint32_t count);
