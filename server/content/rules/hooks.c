/* The `on` of a type, a status or the scenario. */
#include "rules/language.h"

#include "common/integer.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_HOOKS = 64,
    WIDEST_NEAR = 64
};

static const char *const EVENTS[SIM_HOOK_EVENT_COUNT] = {
    [SIM_ON_SPAWN] = "spawn",     [SIM_ON_GOAL] = "goal",     [SIM_ON_HIT] = "hit",
    [SIM_ON_DEATH] = "death",     [SIM_ON_STRIKE] = "strike", [SIM_ON_KILL] = "kill",
    [SIM_ON_EVERY] = "every",     [SIM_ON_NEAR] = "near",     [SIM_ON_ENTER] = "enter",
    [SIM_ON_LEAVE] = "leave",     [SIM_ON_SIGNAL] = "signal", [SIM_ON_EXPIRE] = "expire",
    [SIM_ON_WAVE] = "wave",       [SIM_ON_JOIN] = "join",     [SIM_ON_QUIT] = "quit",
    [SIM_ON_MESSAGE] = "message",
};

/* Beyond $self. Those marked FOR_NOBODY happen to no unit in particular. */
enum {
    FOR_NOBODY = 1 << 16
};
static const uint32_t ROLES[SIM_HOOK_EVENT_COUNT] = {
    [SIM_ON_HIT] = HAS_OTHER | HAS_AMOUNT,
    [SIM_ON_DEATH] = HAS_OTHER | HAS_AMOUNT,
    [SIM_ON_STRIKE] = HAS_OTHER | HAS_AMOUNT,
    [SIM_ON_KILL] = HAS_OTHER | HAS_AMOUNT,
    [SIM_ON_EVERY] = FOR_NOBODY,
    [SIM_ON_NEAR] = HAS_OTHER,
    [SIM_ON_SIGNAL] = HAS_OTHER,
    [SIM_ON_EXPIRE] = HAS_OTHER | HAS_AMOUNT,
    [SIM_ON_WAVE] = FOR_NOBODY | HAS_AMOUNT,
    [SIM_ON_JOIN] = FOR_NOBODY | HAS_SEAT,
    [SIM_ON_QUIT] = FOR_NOBODY | HAS_SEAT,
    [SIM_ON_MESSAGE] = FOR_NOBODY | HAS_SEAT | HAS_AMOUNT,
};

static void read_near(RuleScope scope, Json *entry, SimHook *hook)
{
    Json *by = json_need(entry, "by"), *within = json_need(by, "within");
    scope.has = HAS_UNIT;
    scope.where = "the \"by\" of a hook";
    hook->by = filter_read(&scope, by);
    json_fail(json_get(by, "around"), "a \"near\" hook looks round its own unit");
    if (json_get(by, "most")) {
        json_warn(json_get(by, "most"),
                  "this has no effect: the hook runs for each unit that comes");
    }
    if (by && hook->by->within > WIDEST_NEAR) {
        json_fail(within, "a \"near\" hook reaches %d cells at most", WIDEST_NEAR);
    }
}

static void read_event_keys(const RuleScope *scope, Json *entry, SimHook *hook)
{
    Loader *loader = scope->loader;
    hook->key = SIM_ANY_KEY;
    if (hook->event == SIM_ON_EVERY) {
        hook->key = u32_max(loader_ticks(loader, json_need(entry, "interval"), 1), 1);
    } else if (hook->event == SIM_ON_NEAR) {
        read_near(*scope, entry, hook);
    } else if (hook->event == SIM_ON_ENTER || hook->event == SIM_ON_LEAVE) {
        SimFilter area = {.has_area = true, .takes_untargetable = true};
        area.corner = area_read(json_need(entry, "area"), &area.size);
        hook->by = loader_keep(loader, &area, 1, sizeof area);
    } else if (hook->event == SIM_ON_SIGNAL && json_get(entry, "name")) {
        hook->key = signal_read(loader, json_get(entry, "name"), false);
    } else if (hook->event == SIM_ON_MESSAGE) {
        hook->key = (uint32_t)json_int(json_get(entry, "topic"), 0, SIM_ANY_KEY - 1, SIM_ANY_KEY);
    }
}

static void read_hook(RuleScope scope, Json *entry, SimHook *hook, bool on_status)
{
    char where[64];
    Json *event = json_need(entry, "event"),
         *units = hook->owner == SIM_OF_MATCH ? json_get(entry, "units") : NULL;
    hook->event = (SimHookEvent)json_choice(event, "event", EVENTS, SIM_HOOK_EVENT_COUNT, 0);
    if (hook->event == SIM_ON_EXPIRE && !on_status) {
        json_fail(event, "only a status has the event \"expire\"");
    }
    scope.has = ROLES[hook->event] & HAS_SEAT;
    scope.where = "the \"units\" of a hook";
    hook->units = filter_read(&scope, units);

    bool has_unit = hook->owner == SIM_OF_UNIT || units || !(ROLES[hook->event] & FOR_NOBODY);
    scope.has = ROLES[hook->event] | (has_unit ? HAS_UNIT : 0) |
                (on_status && hook->event == SIM_ON_EVERY ? HAS_OTHER | HAS_AMOUNT : 0);
    snprintf(where, sizeof where, "this \"%s\" hook%s", EVENTS[hook->event],
             has_unit ? "" : ", which has no \"units\"");
    scope.where = where;
    scope.label = rule_label(scope.loader, hook->rule);
    read_event_keys(&scope, entry, hook);
    hook->condition = condition_read(&scope, json_get(entry, "if"), NULL);
    hook->steps = steps_read(&scope, json_need(entry, "steps"), NULL);
}

/* Types that inherit a hook share this var, so that a morph among them does not run it again. */
static SimVarId add_once_var(Loader *loader, const Json *entry, const SimHook *hook,
                             const SimType *type, uint32_t index)
{
    if (!type) {
        return var_add_internal(loader, entry, rule_label(loader, hook->rule), hook->owner);
    }
    char name[NAME_MAX_BYTES + 32];
    SimTypeId writer =
        loader_type_that_wrote(loader, (SimTypeId)(type - loader->defs->types), "on");
    snprintf(name, sizeof name, "types.%s.on[%u]", loader->defs->types[writer].name, index);
    return var_add_internal(loader, entry, name, hook->owner);
}

SimHooks hooks_read(Loader *loader, Json *list, const char *owner, const SimType *type)
{
    const SimBehaviour *behaviour = type ? &type->behaviour : NULL;
    list = json_limit(list, MAX_HOOKS, "hooks");
    SimHook *items = arena_alloc(loader->arena, json_count(list), sizeof *items);
    SimHooks hooks = {.items = items};
    for (Json *entry = json_first_item(list); entry && !json_failed(entry); entry = entry->next) {
        SimHook *hook = &items[hooks.count];
        hook->owner = *owner ? SIM_OF_UNIT : SIM_OF_MATCH;
        hook->rule = rule_add(loader, entry, "%s%son[%u]", owner, *owner ? "." : "", hooks.count++);
        loader->language.rules.items[hook->rule].hook = hook;
        read_hook((RuleScope){loader, .behaviour = behaviour}, entry, hook, *owner && !behaviour);
        if (json_bool(json_get(entry, "once"), false)) {
            hook->once = add_once_var(loader, entry, hook, type, hooks.count - 1);
        }
        hooks.events |= 1u << hook->event;
    }
    loader->defs->language.hooked_events |= hooks.events;
    return hooks;
}
