/*
 * The `call` step. A function changes nothing while it runs: it lists steps, and those and its
 * changes to `state` count only once it has returned. So a call that fails leaves no trace.
 */
#include "calls.h"

#include <stdio.h>

enum {
    READS_KEPT = 32 /* freeing what was read is put off, since that costs more than a read */
};

static int push_api(lua_State *lua)
{
    lua_newtable(lua);
    script_steps_add(lua);
    script_units_add(lua);
    script_world_add(lua);
    return 1;
}

static void raise_note(Calls *calls, SimEventKind kind, const char *text)
{
    raise_text(calls->rules,
               (SimEvent){.kind = (uint8_t)kind, .team = SIM_NO_TEAM, .rule = calls->context.rule},
               text);
}

static void print_line(void *data, const char *text, bool in_function)
{
    Calls *calls = data;
    uint32_t second = calls->rules->core->tick / calls->rules->defs->tick_rate;
    calls->prints = second == calls->print_second ? calls->prints : 0;
    calls->print_second = second;
    if ((!in_function && calls->top_has_run) || calls->prints > MAX_PRINTS_A_SECOND) {
        return;
    }
    char note[96];
    if (calls->prints++ == MAX_PRINTS_A_SECOND) {
        snprintf(note, sizeof note, "(more lines were left out: the limit is %d a second)",
                 MAX_PRINTS_A_SECOND);
        text = note;
    }
    raise_note(calls, SIM_EVENT_PRINT, text);
}

static uint64_t draw(void *data)
{
    Rules *rules = ((Calls *)data)->rules;
    return random_bits(rules->core, ++rules->work->draws, RANDOM_RULE);
}

void calls_create(Rules *rules)
{
    const SimLua *lua = rules->defs->language.lua;
    if (!lua) {
        return;
    }
    Calls *calls = rules->work->calls = memory_alloc(1, sizeof *calls);
    *calls = (Calls){rules, .reading = lua->reading, .tick = UINT32_MAX};
    calls->reader = lua->reading->create(rules->defs);
    Error err;
    calls->sandbox = sandbox_create(lua, (SandboxHost){calls, push_api, print_line, draw}, &err);
    if (!calls->sandbox) {
        memory_give_up(); /* the loader has compiled the same text */
    }
}

void calls_destroy(Calls *calls)
{
    if (calls) {
        sandbox_destroy(calls->sandbox);
        calls->reading->destroy(calls->reader);
        arena_free(&calls->arena);
        free(calls->messages.items);
        free(calls->given.items);
        free(calls);
    }
}

bool calls_check(const Rules *rules, Error *err)
{
    return (sandbox_data_is_sound(reader_over(rules->lua_state.items, rules->lua_state.count)) &&
            kept_steps_are_sound(rules)) ||
           FAIL(err, "Lua's state is damaged");
}

/* A tick that has no use for Lua does not come here. */
static void catch_up(Calls *calls)
{
    const Core *core = calls->rules->core;
    if (calls->tick != core->tick) {
        calls->tick = core->tick;
        calls->call_limit = SANDBOX_CALL_WORK + WORK_A_UNIT * (int64_t)(core->slot_end - 1);
        calls->work_left = CALLS_A_TICK * calls->call_limit;
        calls->messages.count = 0;
        sandbox_reset(calls->sandbox);
    }
}

uint16_t calls_note_message(Rules *rules, uint32_t topic, const char *text)
{
    Calls *calls = rules->work->calls;
    if (!calls) {
        return 0;
    }
    catch_up(calls);
    if (calls->messages.count == UINT16_MAX) {
        return 0;
    }
    ARRAY_PUSH(&calls->messages, (PlayerMessage){topic, keep_text(rules, text)});
    return (uint16_t)calls->messages.count;
}

static void set_unit(lua_State *lua, const char *key, UnitRef ref)
{
    if (ref) {
        lua_pushinteger(lua, ref);
        lua_setfield(lua, -2, key);
    }
}

static int push_event(lua_State *lua)
{
    const Calls *calls = calls_of(lua);
    const RuleContext *context = &calls->context;
    lua_createtable(lua, 0, 4 + (context->other.who.ref || context->seat));
    set_unit(lua, "self", context->self.who.ref);
    set_unit(lua, "other", context->other.who.ref);
    lua_pushinteger(lua, context->amount);
    lua_setfield(lua, -2, "amount");
    if (context->self.who.ref) {
        push_point(lua, context->point);
        lua_setfield(lua, -2, "point");
    }
    if (context->seat_team != SIM_NO_TEAM) {
        set_text(lua, "team", calls->rules->defs->teams[context->seat_team].name);
    }
    if (context->seat) {
        set_integer(lua, "seat", context->seat);
    }
    if (context->message && context->message <= calls->messages.count) {
        PlayerMessage message = calls->messages.items[context->message - 1];
        set_integer(lua, "topic", message.topic);
        set_text(lua, "text", calls->rules->texts.items + message.text);
    }
    return 1;
}

/* Once for each function and place, whatever values the message goes on to name. */
static bool is_new_failure(Calls *calls, const char *function, const char *problem)
{
    const char *place_end = strstr(problem, ": ");
    uint64_t key = hash_bytes(hash_bytes(0, function, strlen(function)), problem,
                              place_end ? (size_t)(place_end - problem) : 0);
    for (uint32_t i = 0; i < calls->failure_count; i++) {
        if (calls->failures[i] == key) {
            return false;
        }
    }
    if (calls->failure_count == MAX_FAILURES_REPORTED) {
        return false;
    }
    calls->failures[calls->failure_count++] = key;
    return true;
}

/* `function` is empty for a step that has waited out its delay. */
static void report(Calls *calls, const char *function, Error *problem)
{
    if (!is_new_failure(calls, function, problem->text)) {
        return;
    }
    sandbox_name_file(calls->rules->defs->language.lua, problem);
    char text[SIM_MAX_TEXT + 1];
    snprintf(text, sizeof text, "%.700s (%s%.127s was dropped)%s", problem->text,
             *function ? "the call of " : "a delayed step", function,
             calls->failure_count == MAX_FAILURES_REPORTED ? "; no more errors will be reported"
                                                           : "");
    raise_note(calls, SIM_EVENT_WARNING, text);
}

static bool run_function(Calls *calls, const char *function, Error *err)
{
    Rules *rules = calls->rules;
    if (calls->work_left <= 0) {
        return FAIL(err, "too much work for one tick: the budget is %d",
                    (int)(CALLS_A_TICK * calls->call_limit));
    }
    SandboxCall call = {function, push_event,
                        reader_over(rules->lua_state.items, rules->lua_state.count),
                        .limit = calls->call_limit};
    bool ok = sandbox_call(calls->sandbox, &call, err);
    calls->top_has_run = true;
    calls->work_left -= call.work;
    if (ok) {
        ARRAY_RESERVE(&rules->lua_state, call.new_state.left + 1);
        memcpy(rules->lua_state.items, call.new_state.data, call.new_state.left);
        rules->lua_state.count = (uint32_t)call.new_state.left;
    }
    return ok;
}

/* A kept step has its verb's name, since a save outlives the numbering. */
static SimCommandKind verb_named(lua_State *lua, const char *name)
{
    for (SimCommandKind verb = 0; verb <= SIM_VERB_CALL; verb++) {
        if ((verb == SIM_VERB_CALL || sim_command_is_verb(verb)) &&
            strcmp(sim_verb_name(verb), name) == 0) {
            return verb;
        }
    }
    sandbox_fail(lua, "unknown step \"%s\"", name);
}

/* Its `if` was judged when it was given. */
static int read_due_step(lua_State *lua)
{
    static const char *const DONE_WITH[] = {"delay", "if"};
    Calls *calls = sandbox_host_data(lua);
    sandbox_read_data(lua, calls->due.arguments);
    for (size_t i = 0; i < COUNT_OF(DONE_WITH); i++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, DONE_WITH[i]);
    }
    calls->reads++;
    SimCommandKind verb = verb_named(lua, calls->due.verb);
    SimStep step = calls->reading->step(calls->reader, lua, verb, calls->due.roles);
    /* Its line is not kept, or a new comment would change the hash. */
    step.command.tag = sim_lua_tag((SimLuaOrigin){.verb = verb});
    ARRAY_PUSH(&calls->given, step);
    return 0;
}

SimSteps call_begin(Rules *rules, const SimCall *call, const RuleContext *context)
{
    Calls *calls = rules->work->calls;
    catch_up(calls);
    calls->nesting++;
    calls->context = *context;
    calls->roles = call->roles;
    calls->given.count = 0;
    Error err;
    bool ok = call->function ? run_function(calls, call->function, &err)
                             : !kept_step_take(rules, &calls->arena, &calls->due) ||
                                   sandbox_protect(calls->sandbox, read_due_step, &err);
    if (!ok) {
        report(calls, call->function ? call->function : "", &err);
    }
    if (!ok || calls->given.count == 0) {
        return (SimSteps){0};
    }
    size_t size = calls->given.count * sizeof(SimStep);
    return (SimSteps){memcpy(arena_alloc(&calls->arena, 1, size), calls->given.items, size),
                      calls->given.count};
}

void call_end(Rules *rules)
{
    Calls *calls = rules->work->calls;
    if (--calls->nesting == 0 && calls->reads >= READS_KEPT) {
        calls->reads = 0;
        calls->reading->forget(calls->reader);
        arena_free(&calls->arena);
    }
}
