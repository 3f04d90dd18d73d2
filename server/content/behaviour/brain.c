/* A brain's states, their actions, and where their transitions lead. */
#include "behaviour/compiler.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_SUMMONS = 256,
    MAX_HEALING = 1000000000
};

static const char *const ACTIONS[SIM_ACTION_COUNT] = {
    [SIM_ACTION_WAIT] = "wait",     [SIM_ACTION_OBEY] = "obey",
    [SIM_ACTION_CHASE] = "chase",   [SIM_ACTION_ATTACK] = "attack",
    [SIM_ACTION_STRIKE] = "strike", [SIM_ACTION_FLEE] = "flee",
    [SIM_ACTION_SEEK] = "seek",     [SIM_ACTION_HUNT] = "hunt",
    [SIM_ACTION_RETURN] = "return", [SIM_ACTION_WANDER] = "wander",
    [SIM_ACTION_PATROL] = "patrol", [SIM_ACTION_ROUTE] = "route",
    [SIM_ACTION_BREACH] = "breach", [SIM_ACTION_HEAL] = "heal",
    [SIM_ACTION_SUMMON] = "summon", [SIM_ACTION_INVESTIGATE] = "investigate",
};

static const char *const FIGHTS[SIM_FIGHTS_COUNT] = {
    [SIM_FIGHTS_FREELY] = "freely",
    [SIM_FIGHTS_WHEN_ORDERED] = "when_ordered",
    [SIM_FIGHTS_WITHOUT_PLAYER] = "without_player",
};

static const char *const PLACES[] = {"post", "mark"};

/* The tables as they fill. */
typedef struct BrainBuilder {
    RuleScope scope;
    Names state_names;
    SimBrain brain;
    SimBrainState *states;
    SimTransition transitions[SIM_MAX_TRANSITIONS];
} BrainBuilder;

static float read_distance(const RuleScope *scope, Json *state, const char *key, double fallback)
{
    return (float)parameter_number(scope, json_get(state, key), 0, LARGEST_DISTANCE, fallback);
}

static int32_t read_amount(const RuleScope *scope, Json *state, const char *key, int32_t most,
                           int32_t fallback)
{
    return (int32_t)json_int(parameter_value(scope, json_get(state, key)), 1, most, fallback);
}

static void read_arguments(const RuleScope *scope, Json *source, SimBrainState *state)
{
    switch (state->action) {
    case SIM_ACTION_FLEE:
        state->distance = read_distance(scope, source, "distance", scope->behaviour->sight);
        break;
    case SIM_ACTION_SEEK:
    case SIM_ACTION_HUNT:
        state->type = parameter_type(scope, json_get(source, "type"));
        state->distance = read_distance(scope, source, "within", 2);
        break;
    case SIM_ACTION_RETURN:
    case SIM_ACTION_PATROL:
        state->distance = read_distance(scope, source, "within", 0.3);
        break;
    case SIM_ACTION_WANDER:
        state->distance = read_distance(scope, source, "radius", 5);
        state->around_mark =
            json_choice(parameter_value(scope, json_get(source, "around")), "place", PLACES, 2, 0);
        scope->loader->defs->language.uses_marks |= state->around_mark;
        break;
    case SIM_ACTION_INVESTIGATE:
        state->distance = read_distance(scope, source, "within", 0.5);
        scope->loader->defs->language.uses_marks = true;
        break;
    case SIM_ACTION_HEAL:
        state->type = parameter_type(scope, json_get(source, "type"));
        state->distance = read_distance(scope, source, "radius", 3);
        state->amount = read_amount(scope, source, "amount", MAX_HEALING, 10);
        break;
    case SIM_ACTION_SUMMON:
        state->type = parameter_type(scope, json_need(source, "type"));
        state->distance = read_distance(scope, source, "radius", 2);
        state->amount = read_amount(scope, source, "count", MAX_SUMMONS, 1);
        break;
    default:
        break;
    }
}

static uint8_t read_state_name(const BrainBuilder *builder, const Json *value, uint8_t fallback)
{
    return (uint8_t)json_lookup(value, "state", &builder->state_names, fallback);
}

/* Returns how many it added. */
static uint8_t read_transitions(BrainBuilder *builder, Json *list, const char *from)
{
    SimBrain *brain = &builder->brain;
    uint8_t first = brain->transition_count;
    JSON_EACH_ITEM (item, list) {
        if (brain->transition_count == SIM_MAX_TRANSITIONS) {
            json_fail(item, "too many transitions: a brain may have %d", SIM_MAX_TRANSITIONS);
            break;
        }
        char text[CONDITION_TEXT_SIZE];
        snprintf(text, sizeof text, "from %s", from ? from : "any state");
        SimTransition transition = {
            .condition = condition_read(&builder->scope, json_get(item, "if"), text)};
        transition.text = arena_copy_text(builder->scope.loader->arena, text);
        transition.to = read_state_name(builder, json_need(item, "to"), 0);
        brain->facts |= transition.condition.required | transition.condition.forbidden;
        builder->transitions[brain->transition_count++] = transition;
    }
    return (uint8_t)(brain->transition_count - first);
}

static bool any_needs_polling(const Loader *loader, const SimTransition *transitions,
                              unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        if (condition_needs_polling(loader, &transitions[i].condition)) {
            return true;
        }
    }
    return false;
}

/* A summon is a spawn in a ring round the unit. */
static void read_steps(RuleScope scope, Json *source, SimBrainState *state)
{
    static const SimOperands ITS_OWN = {
        .point_of = SIM_SELF, .team_of = SIM_SELF, .owner_of = SIM_SELF};
    Json *steps = json_get(source, "steps");
    bool summons = state->action == SIM_ACTION_SUMMON;
    if (!steps && !summons) {
        return;
    }
    SimStep summon = {sim_command(SIM_COMMAND_SPAWN), &ITS_OWN};
    summon.command.type = state->type;
    summon.command.value = state->amount;
    summon.command.distance = state->distance;
    state->rule = rule_add(scope.loader, source, "types.%s.brain.%s",
                           scope.type ? scope.type->key : "", state->name);
    scope.label = rule_label(scope.loader, state->rule);
    state->steps = steps_read(&scope, steps, summons ? &summon : NULL);
}

static void read_state(BrainBuilder *builder, Json *source, SimBrainState *state)
{
    const RuleScope *scope = &builder->scope;
    state->name = loader_copy_name(scope->loader, source, source->key);
    state->action = (SimAction)json_choice(json_need(source, "do"), "action", ACTIONS,
                                           SIM_ACTION_COUNT, SIM_ACTION_WAIT);
    state->type = SIM_ANY_TYPE;
    read_arguments(scope, source, state);
    read_steps(builder->scope, source, state);
    state->first_transition = builder->brain.transition_count;
    state->transition_count =
        read_transitions(builder, json_get(source, "transitions"), state->name);
    state->restless =
        any_needs_polling(scope->loader, builder->transitions, builder->brain.any_count) ||
        any_needs_polling(scope->loader, &builder->transitions[state->first_transition],
                          state->transition_count);
    builder->brain.actions |= 1u << state->action;
}

static bool name_states(BrainBuilder *builder, Json *states)
{
    if (json_count(states) > SIM_MAX_BRAIN_STATES) {
        json_fail(states, "too many states: a brain may have %d", SIM_MAX_BRAIN_STATES);
        return false;
    }
    JSON_EACH_MEMBER (state, states) {
        if (strcmp(state->key, "dead") == 0 || strcmp(state->key, "stagger") == 0) {
            json_fail(state, "every unit has the state \"%s\" already; choose another name",
                      state->key);
        }
        names_add(&builder->state_names, state->key);
    }
    if (json_count(states) == 0) {
        json_fail(states, "a brain needs at least one state");
    }
    return states && !json_failed(states);
}

static bool always_holds(const SimTransition *transition)
{
    return !transition->condition.required && !transition->condition.forbidden &&
           !transition->condition.tests.count;
}

/* Adds where a list can lead. False if one of it always holds, so that no later list is tried. */
static bool add_destinations(const SimTransition *transitions, unsigned count, uint64_t *reached)
{
    for (unsigned i = 0; i < count; i++) {
        *reached |= (uint64_t)1 << transitions[i].to;
        if (always_holds(&transitions[i])) {
            return false;
        }
    }
    return true;
}

static uint64_t reachable_states(const SimBrain *brain)
{
    uint64_t reached = (uint64_t)1 << brain->start, before = 0;
    if (brain->after_stagger != SIM_NO_STATE) {
        reached |= (uint64_t)1 << brain->after_stagger;
    }
    bool own_are_tried = add_destinations(brain->transitions, brain->any_count, &reached);
    while (own_are_tried && reached != before) {
        before = reached;
        for (unsigned i = 0; i < brain->state_count; i++) {
            const SimBrainState *state = &brain->states[i];
            if (reached >> i & 1) {
                add_destinations(&brain->transitions[state->first_transition],
                                 state->transition_count, &reached);
            }
        }
    }
    return reached;
}

static void warn_of_unreachable_states(const SimBrain *brain, Json *states)
{
    uint64_t reached = reachable_states(brain);
    JSON_EACH_MEMBER (state, states) {
        if (!(reached & 1)) {
            json_warn(state, "the state \"%s\" is unreachable: no transition can lead to it",
                      state->key);
        }
        reached >>= 1;
    }
}

/* Sorting the keys would change the brain, unless a transition from any state always holds. */
static void warn_of_implied_start(const SimBrain *brain, Json *source)
{
    uint64_t reached = 0;
    if (brain->state_count > 1 && !json_get(source, "start") &&
        add_destinations(brain->transitions, brain->any_count, &reached)) {
        json_warn(source, "it starts in \"%s\" only because that is written first: give \"start\"",
                  brain->states[0].name);
    }
}

static void read_brain(BrainBuilder *builder, Json *states)
{
    RuleScope *scope = &builder->scope;
    Json *source = scope->brain;
    SimBrain *brain = &builder->brain;
    brain->start = read_state_name(builder, json_get(source, "start"), 0);
    brain->after_stagger =
        read_state_name(builder, json_get(source, "after_stagger"), SIM_NO_STATE);
    brain->fights =
        (SimFights)json_choice(parameter_value(scope, json_get(source, "fights")),
                               "way of fighting", FIGHTS, SIM_FIGHTS_COUNT, SIM_FIGHTS_FREELY);
    brain->any_count = read_transitions(builder, json_get(source, "any"), NULL);

    Arena *arena = scope->loader->arena;
    brain->states = builder->states =
        arena_alloc(arena, json_count(states), sizeof *builder->states);
    JSON_EACH_MEMBER (state, states) {
        read_state(builder, state, &builder->states[brain->state_count++]);
    }
    SimTransition *kept = arena_alloc(arena, brain->transition_count + 1u, sizeof *kept);
    brain->transitions = memcpy(kept, builder->transitions, brain->transition_count * sizeof *kept);
}

SimBrain brain_compile(Loader *loader, Json *source, Json *type, const SimBehaviour *behaviour,
                       bool warn)
{
    BrainBuilder builder = {.scope = {loader, HAS_UNIT | HAS_OTHER, "a brain",
                                      .behaviour = behaviour, .brain = source, .type = type}};
    parameters_declare(&builder.scope);
    Json *states = json_need(source, "states");
    if (name_states(&builder, states)) {
        read_brain(&builder, states);
    }
    if (warn && !json_failed(source)) {
        warn_of_implied_start(&builder.brain, source);
        warn_of_unreachable_states(&builder.brain, states);
    }
    names_free(&builder.scope.parameters);
    names_free(&builder.state_names);
    return builder.brain;
}
