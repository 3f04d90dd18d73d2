/*
 * What Lua reads of units. Its ids are UnitRefs: under fog, those that clients get are shuffled
 * with a secret, and the course of a match must not depend on that.
 */
#include "calls.h"

typedef enum UnitField {
    FIELD_TYPE,
    FIELD_TEAM,
    FIELD_OWNER,
    FIELD_NAME,
    FIELD_HP,
    FIELD_MAX_HP,
    FIELD_DEAD,
    FIELD_X,
    FIELD_Y,
    FIELD_AT,
    FIELD_SPEED,
    FIELD_STATE,
    FIELD_TARGET,
    FIELD_ORDER,
    FIELD_VARS,
    FIELD_STATUSES,
    FIELD_TAGS,
    FIELD_COOLDOWNS,
    FIELD_TRAINING,
    FIELD_COUNT
} UnitField;

static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "type",  "team",  "owner",  "name",  "hp",   "max_hp",   "dead", "x",         "y",       "at",
    "speed", "state", "target", "order", "vars", "statuses", "tags", "cooldowns", "training"};

static SimSlot slot_of_ref(const Core *core, lua_Integer ref)
{
    SimSlot slot = ref > 0 && ref <= INT32_MAX ? ref_slot((UnitRef)ref) : 0;
    bool there = slot < core->slot_end && core->units[slot].life != LIFE_NONE;
    return there && core->units[slot].ref == ref ? slot : 0;
}

SimSlot slot_named_by(lua_State *lua, int index)
{
    const Rules *rules = calls_of(lua)->rules;
    if (lua_type(lua, index) == LUA_TSTRING) {
        SlotCursor named = {.set = &rules->stats->of_name[named_by(lua, index, SIM_LUA_UNIT)]};
        return slot_cursor_advance(&named) ? named.slot : 0;
    }
    if (!lua_isnil(lua, index) && lua_type(lua, index) != LUA_TNUMBER) {
        sandbox_fail_argument(lua, index, "a unit's id or name");
    }
    return slot_of_ref(rules->core, lua_tointeger(lua, index));
}

void push_vars(lua_State *lua, SimScope scope, Holder holder)
{
    const Rules *rules = calls_of(lua)->rules;
    const SimLanguage *language = &rules->defs->language;
    sandbox_charge(lua, LUA_READ_WORK * (int64_t)language->declared_vars);
    lua_newtable(lua);
    for (SimVarId var = 0; var < language->declared_vars; var++) {
        int32_t value;
        if (language->vars.items[var].scope == scope &&
            var_read(rules->stats, var, holder, &value)) {
            set_integer(lua, language->vars.items[var].name, value);
        }
    }
}

static void push_statuses(lua_State *lua, const Rules *rules, SimSlot slot)
{
    lua_newtable(lua);
    EACH_STATUS(node, rules->stats, slot)
    {
        sandbox_charge(lua, LUA_READ_WORK);
        set_integer(lua, rules->defs->language.statuses.items[node->status].name,
                    status_stacks(rules->stats, node));
    }
}

static void push_tags(lua_State *lua, const Rules *rules, SimSlot slot)
{
    SimNameList tags = rules->defs->language.tags;
    sandbox_charge(lua, tags.count);
    lua_newtable(lua);
    for (uint32_t tag = 0; tag < tags.count; tag++) {
        if (sim_tags_have(&unit_stats(rules->stats, slot)->tags, tag)) {
            sandbox_push_text(lua, tags.items[tag]);
            lua_pushboolean(lua, true);
            lua_rawset(lua, -3);
        }
    }
}

static void push_cooldowns(lua_State *lua, const Rules *rules, SimSlot slot)
{
    const SimDefs *defs = rules->defs;
    SimIdList abilities = defs->types[rules->core->units[slot].type].abilities;
    sandbox_charge(lua, LUA_READ_WORK * (int64_t)abilities.count);
    lua_newtable(lua);
    for (uint32_t i = 0; i < abilities.count; i++) {
        const SimAbility *ability = &defs->language.abilities.items[abilities.items[i]];
        uint32_t now = rules->core->tick, ready_at = ability_ready_at(rules->stats, slot, ability);
        sandbox_push_text(lua, ability->name);
        lua_pushnumber(lua, ready_at > now ? (double)(ready_at - now) / defs->tick_rate : 0);
        lua_rawset(lua, -3);
    }
}

static void push_training(lua_State *lua, const Rules *rules, SimSlot slot)
{
    const Trainer *trainer = trainer_find(rules, slot);
    sandbox_charge(lua, SIM_MAX_TRAINING_QUEUE);
    lua_newtable(lua);
    for (uint32_t i = 0; trainer && i < trainer->count; i++) {
        sandbox_push_text(lua, rules->defs->types[trainer->queue[i]].name);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void push_unless_zero(lua_State *lua, lua_Integer value)
{
    value ? lua_pushinteger(lua, value) : lua_pushnil(lua);
}

static void push_unless_null(lua_State *lua, const char *text)
{
    text ? sandbox_push_text(lua, text) : lua_pushnil(lua);
}

static void push_field(lua_State *lua, const Rules *rules, SimSlot slot, UnitField field)
{
    const SimDefs *defs = rules->defs;
    const Unit *unit = &rules->core->units[slot];
    Vec2 at = rules->crowd->bodies[slot].position;
    UnitRef target = rules->brains->targets[slot];
    OrderKind order = rules->orders->current[slot].kind;
    sandbox_charge(lua, LUA_READ_WORK);
    switch (field) {
    case FIELD_TYPE:
        sandbox_push_text(lua, defs->types[unit->type].name);
        break;
    case FIELD_TEAM:
        sandbox_push_text(lua, defs->teams[unit->team].name);
        break;
    case FIELD_OWNER:
        push_unless_zero(lua, unit->owner);
        break;
    case FIELD_NAME:
        push_unless_null(lua, unit->name ? defs->names[unit->name] : NULL);
        break;
    case FIELD_HP:
        lua_pushinteger(lua, unit->hp);
        break;
    case FIELD_MAX_HP:
        lua_pushinteger(lua, unit_stats(rules->stats, slot)->hp);
        break;
    case FIELD_DEAD:
        lua_pushboolean(lua, unit->life != LIFE_ALIVE);
        break;
    case FIELD_X:
    case FIELD_Y:
        lua_pushnumber(lua, field == FIELD_X ? at.x : at.y);
        break;
    case FIELD_AT:
        push_point(lua, at);
        break;
    case FIELD_SPEED:
        lua_pushnumber(lua, unit_stats(rules->stats, slot)->speed * (float)defs->tick_rate);
        break;
    case FIELD_STATE:
        sandbox_push_text(
            lua,
            defs->types[unit->type].behaviour.brain.states[rules->brains->minds[slot].state].name);
        break;
    case FIELD_TARGET:
        push_unless_zero(lua, target && unit_if_alive(rules->core, target) ? target : 0);
        break;
    case FIELD_ORDER:
        push_unless_null(lua, order == ORDER_NONE ? NULL : command_info(order - 1u)->name);
        break;
    case FIELD_VARS:
        push_vars(lua, SIM_OF_UNIT, (Holder){.slot = slot});
        break;
    case FIELD_STATUSES:
        push_statuses(lua, rules, slot);
        break;
    case FIELD_TAGS:
        push_tags(lua, rules, slot);
        break;
    case FIELD_COOLDOWNS:
        push_cooldowns(lua, rules, slot);
        break;
    default:
        push_training(lua, rules, slot);
    }
}

/* Of the unit's table that is the first argument. */
static SimSlot own_slot(lua_State *lua, const Rules *rules)
{
    lua_pushliteral(lua, "id");
    lua_rawget(lua, 1);
    return slot_of_ref(rules->core, lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0);
}

/* A unit's table holds only its id, since a script reads few of the fields. */
static int read_field(lua_State *lua)
{
    const Rules *rules = calls_of(lua)->rules;
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        return 1;
    }
    SimSlot slot = own_slot(lua, rules);
    if (slot) {
        push_field(lua, rules, slot, (UnitField)lua_tointeger(lua, 2));
    }
    return slot != 0;
}

static int read_all_fields(lua_State *lua)
{
    const Rules *rules = calls_of(lua)->rules;
    SimSlot slot = own_slot(lua, rules);
    lua_createtable(lua, 0, FIELD_COUNT + 1);
    for (UnitField field = 0; slot && field < FIELD_COUNT; field++) {
        push_field(lua, rules, slot, field);
        lua_setfield(lua, -2, FIELD_NAMES[field]);
    }
    int64_t own_fields = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); own_fields++) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    sandbox_charge(lua, LUA_READ_WORK * own_fields);
    return 1;
}

static int get_unit(lua_State *lua)
{
    lua_settop(lua, 1);
    SimSlot slot = slot_named_by(lua, 1);
    sandbox_charge(lua, LUA_READ_WORK);
    if (!slot) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 1);
    lua_pushinteger(lua, calls_of(lua)->rules->core->units[slot].ref);
    lua_setfield(lua, -2, "id");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, KEY_UNIT_METATABLE);
    lua_setmetatable(lua, -2);
    return 1;
}

/* The call pays for the work, so that an endless loop cannot use up the other rules' budget. */
static const SlotList *search(lua_State *lua)
{
    Calls *calls = calls_of(lua);
    RulesWork *work = calls->rules->work;
    lua_settop(lua, 1);
    if (lua_isnil(lua, 1)) {
        lua_newtable(lua);
    } else if (!lua_istable(lua, 1)) {
        sandbox_fail_argument(lua, 1, "a filter");
    }
    sandbox_charge(lua, LUA_STEP_WORK);
    calls->reads++;
    const SimFilter *filter = calls->reading->filter(calls->reader, lua, calls->roles);
    bool ordered = lua_getfield(lua, -1, "order") != LUA_TNIL;

    int64_t budget = work->budget;
    work->budget = INT32_MAX;
    rules_find(calls->rules, filter, &calls->context,
               filter->most || !ordered ? filter->most : UINT32_MAX, &work->found);
    int64_t spent = INT32_MAX - work->budget;
    work->budget = budget;
    sandbox_charge(lua, 2 * spent);
    return &work->found;
}

static int find_units(lua_State *lua)
{
    const SlotList *found = search(lua);
    const Core *core = calls_of(lua)->rules->core;
    lua_createtable(lua, (int)found->count, 0);
    for (uint32_t i = 0; i < found->count; i++) {
        lua_pushinteger(lua, core->units[found->items[i]].ref);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int count_units(lua_State *lua)
{
    lua_pushinteger(lua, search(lua)->count);
    return 1;
}

static int convert_client_id(lua_State *lua)
{
    const Core *core = calls_of(lua)->rules->core;
    lua_Integer id = lua_isnil(lua, 1) ? 0 : sandbox_integer(lua, 1);
    sandbox_charge(lua, LUA_READ_WORK);
    SimSlot slot = id > 0 && id <= INT32_MAX ? unit_slot(core, (SimUnitId)id) : 0;
    push_unless_zero(lua, slot ? core->units[slot].ref : 0);
    return 1;
}

void script_units_add(lua_State *lua)
{
    static const SandboxFunction FUNCTIONS[] = {{"unit", get_unit},
                                                {"find", find_units},
                                                {"count", count_units},
                                                {"from_client", convert_client_id},
                                                {0}};
    sandbox_add_functions(lua, FUNCTIONS);
    lua_createtable(lua, 1, 1);
    lua_pushcfunction(lua, read_all_fields);
    lua_rawseti(lua, -2, 1);
    lua_createtable(lua, 0, FIELD_COUNT);
    for (UnitField field = 0; field < FIELD_COUNT; field++) {
        set_integer(lua, FIELD_NAMES[field], field);
    }
    lua_pushcclosure(lua, read_field, 1);
    lua_setfield(lua, -2, "__index");
    lua_rawseti(lua, LUA_REGISTRYINDEX, KEY_UNIT_METATABLE);
}
