/* What Lua reads of the match: the time, vars, teams, types and the map. */
#include "calls.h"

static Rules *rules_of(lua_State *lua)
{
    sandbox_charge(lua, LUA_READ_WORK);
    return calls_of(lua)->rules;
}

static void set_boolean(lua_State *lua, const char *key, bool truth)
{
    lua_pushboolean(lua, truth);
    lua_setfield(lua, -2, key);
}

static int get_tick(lua_State *lua)
{
    lua_pushinteger(lua, rules_of(lua)->core->tick);
    return 1;
}

static int get_time(lua_State *lua)
{
    const Rules *rules = rules_of(lua);
    lua_pushnumber(lua, (double)rules->core->tick / rules->defs->tick_rate);
    return 1;
}

static int count_waves(lua_State *lua)
{
    const Rules *rules = rules_of(lua);
    lua_pushinteger(lua, rules->waves.count);
    lua_pushinteger(lua, rules->defs->rules.wave_count);
    lua_Integer cleared = 0;
    sandbox_charge(lua, rules->waves.count);
    for (uint32_t i = 0; i < rules->waves.count; i++) {
        cleared += rules->waves.items[i].cleared != 0;
    }
    lua_pushinteger(lua, cleared);
    return 3;
}

/* From the arguments after the var's name. False for a unit that is gone. */
static bool find_holder(lua_State *lua, const SimVar *var, Holder *holder)
{
    const Calls *calls = calls_of(lua);
    const Rules *rules = calls->rules;
    if (lua_gettop(lua) == 1) {
        *holder = context_holder(rules->core, &calls->context,
                                 var->scope == SIM_OF_UNIT ? SIM_SELF : SIM_SEAT);
        if (var->scope == SIM_OF_UNIT ? !calls->context.self.who.ref
                                      : holder->team == SIM_NO_TEAM) {
            sandbox_fail(lua, "say whose \"%s\" it is, since this call has no $self", var->name);
        }
        return var->scope != SIM_OF_UNIT || holder->slot;
    }
    if (lua_type(lua, 2) != LUA_TSTRING || var->scope == SIM_OF_UNIT) {
        *holder = holder_of_unit(rules->core, slot_named_by(lua, 2));
        return holder->slot;
    }
    holder->team = (SimTeamId)named_by(lua, 2, SIM_LUA_TEAM);
    lua_Integer seat = var->scope == SIM_OF_SEAT ? sandbox_integer(lua, 3) : 0;
    holder->seat = (SimSeat)seat;
    return seat == holder->seat && is_seat(rules, holder->team, holder->seat);
}

static int get_var(lua_State *lua)
{
    const Rules *rules = rules_of(lua);
    SimVarId id = (SimVarId)named_by(lua, 1, SIM_LUA_VAR);
    const SimVar *var = &rules->defs->language.vars.items[id];
    Holder holder = {0};
    int32_t value;
    if ((var->scope == SIM_OF_MATCH || find_holder(lua, var, &holder)) &&
        var_read(rules->stats, id, holder, &value)) {
        lua_pushinteger(lua, value);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static void push_team_names(lua_State *lua, const SimDefs *defs, SimTeamMask teams)
{
    sandbox_charge(lua, LUA_READ_WORK * (int64_t)defs->team_count);
    lua_newtable(lua);
    for (uint32_t team = 0, count = 0; team < defs->team_count; team++) {
        if (teams & sim_team_bit((SimTeamId)team)) {
            sandbox_push_text(lua, defs->teams[team].name);
            lua_rawseti(lua, -2, ++count);
        }
    }
}

static int list_teams(lua_State *lua)
{
    push_team_names(lua, rules_of(lua)->defs, UINT32_MAX);
    return 1;
}

static void push_players(lua_State *lua, const Rules *rules, SimTeamId team)
{
    sandbox_charge(lua, rules->defs->teams[team].seats);
    lua_newtable(lua);
    for (uint32_t seat = 1, count = 0; seat <= rules->defs->teams[team].seats; seat++) {
        if (seat_is_taken(rules->core, team, (SimSeat)seat)) {
            lua_pushinteger(lua, seat);
            lua_rawseti(lua, -2, ++count);
        }
    }
}

static void push_team_statuses(lua_State *lua, const Rules *rules, SimTeamId team)
{
    sandbox_charge(lua, rules->stats->team_statuses.count);
    lua_newtable(lua);
    for (uint32_t i = 0; i < rules->stats->team_statuses.count; i++) {
        const TeamStatus *row = &rules->stats->team_statuses.items[i];
        if (row->team == team) {
            set_integer(lua, rules->defs->language.statuses.items[row->status].name, row->stacks);
        }
    }
}

static int get_team(lua_State *lua)
{
    const Rules *rules = rules_of(lua);
    SimTeamId team = (SimTeamId)named_by(lua, 1, SIM_LUA_TEAM);
    sandbox_charge(lua, LUA_STEP_WORK);
    lua_createtable(lua, 0, 9);
    set_text(lua, "name", rules->defs->teams[team].name);
    set_integer(lua, "units", team_headcount(rules, team));
    set_integer(lua, "losses", rules->core->teams.items[team].losses);
    set_integer(lua, "seats", rules->defs->teams[team].seats);
    set_boolean(lua, "defeated", team_is_defeated(rules, team));
    push_players(lua, rules, team);
    lua_setfield(lua, -2, "players");
    push_team_names(lua, rules->defs, team_enemies(rules->core, team));
    lua_setfield(lua, -2, "enemies");
    push_vars(lua, SIM_OF_TEAM, (Holder){.team = team});
    lua_setfield(lua, -2, "vars");
    push_team_statuses(lua, rules, team);
    lua_setfield(lua, -2, "statuses");
    return 1;
}

static int get_type(lua_State *lua)
{
    const SimDefs *defs = rules_of(lua)->defs;
    const SimType *type = &defs->types[named_by(lua, 1, SIM_LUA_TYPE)];
    SimVarValues cost = type->economy.cost;
    SimTypeList trains = type->economy.trains;
    sandbox_charge(lua, LUA_STEP_WORK + LUA_READ_WORK * (int64_t)(cost.count + trains.count));
    lua_createtable(lua, 0, 5);
    set_text(lua, "name", type->name);
    set_integer(lua, "hp", type->hp);
    set_integer(lua, "footprint", type->economy.footprint);
    lua_newtable(lua);
    for (uint32_t i = 0; i < cost.count; i++) {
        set_integer(lua, defs->language.vars.items[cost.items[i].var].name, cost.items[i].value);
    }
    lua_setfield(lua, -2, "cost");
    lua_newtable(lua);
    for (uint32_t i = 0; i < trains.count; i++) {
        sandbox_push_text(lua, defs->types[trains.items[i]].name);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "trains");
    return 1;
}

/* Nil, or the name of the refusal that building or training one would get, and its sentence. */
static int find_lack(lua_State *lua)
{
    const Rules *rules = rules_of(lua);
    SimTypeId type = (SimTypeId)named_by(lua, 1, SIM_LUA_TYPE);
    Holder payer = {.team = (SimTeamId)named_by(lua, 2, SIM_LUA_TEAM)};
    sandbox_charge(lua, LUA_STEP_WORK + rules->trainers.count);
    Lack lack = type_lack(rules, type, payer);
    if (!lack.refusal) {
        lua_pushnil(lua);
        return 1;
    }
    sandbox_push_text(lua, sim_refusal_name(lack.refusal));
    sandbox_push_text(lua, sim_refusal_text(rules->defs, lack.refusal, lack.index).text);
    return 2;
}

static int get_map_size(lua_State *lua)
{
    const CellMap *map = &rules_of(lua)->terrain->grid.map;
    lua_pushinteger(lua, map->width);
    lua_pushinteger(lua, map->height);
    return 2;
}

/* A place {x, y}, or its two numbers. False if it is off the map. */
static bool read_place(lua_State *lua, int index, const CellMap *map, Vec2 *point)
{
    lua_settop(lua, index + 1);
    if (lua_istable(lua, index)) {
        lua_rawgeti(lua, index, 1);
        lua_rawgeti(lua, index, 2);
        if (lua_type(lua, -2) != LUA_TNUMBER || lua_type(lua, -1) != LUA_TNUMBER) {
            sandbox_fail_argument(lua, index, "a place {x, y}");
        }
        index += 2;
    }
    double x = sandbox_number(lua, index), y = sandbox_number(lua, index + 1);
    bool on_map = x >= 0 && y >= 0 && x < map->width && y < map->height;
    *point = on_map ? vec2((float)x, (float)y) : vec2(0, 0);
    return on_map;
}

/* Its kind, and then the name of its terrain or its obstacle. */
static int get_cell(lua_State *lua)
{
    static const char *const KINDS[CELL_KIND_COUNT] = {
        [CELL_FLOOR] = "floor",       [CELL_WALL] = "wall",         [CELL_VOID] = "void",
        [CELL_OBSTACLE] = "obstacle", [CELL_BUILDING] = "building",
    };
    const Rules *rules = rules_of(lua);
    const CellMap *map = &rules->terrain->grid.map;
    Vec2 point;
    Cell cell = read_place(lua, 1, map, &point) ? cells_at_point(map, point) : CELL_VOID;
    sandbox_push_text(lua, KINDS[cell_kind(cell)]);
    if (cell_kind(cell) == CELL_OBSTACLE) {
        sandbox_push_text(lua, rules->defs->rules.obstacles[cell_obstacle_type(cell)].name);
    } else if (cell_kind(cell) == CELL_FLOOR || cell_kind(cell) == CELL_BUILDING) {
        sandbox_push_text(lua, rules->defs->terrains[cell_terrain(cell)]);
    } else {
        lua_pushnil(lua);
    }
    return 2;
}

static int building_fits(lua_State *lua)
{
    Rules *rules = rules_of(lua);
    SimTypeId type = (SimTypeId)named_by(lua, 1, SIM_LUA_TYPE);
    if (!rules->defs->types[type].economy.footprint) {
        sandbox_fail(lua, "\"%s\" has no footprint, so it cannot be built",
                     rules->defs->types[type].name);
    }
    Vec2 point;
    bool on_map = read_place(lua, 2, &rules->terrain->grid.map, &point);
    sandbox_charge(lua, SEARCH_WORK);
    cells_settle(rules->lifecycle);
    lua_pushboolean(lua, on_map && !building_check(rules, type, point, SIM_NO_TEAM));
    return 1;
}

void script_world_add(lua_State *lua)
{
    static const SandboxFunction FUNCTIONS[] = {{"tick", get_tick},
                                                {"time", get_time},
                                                {"waves", count_waves},
                                                {"var", get_var},
                                                {"teams", list_teams},
                                                {"team", get_team},
                                                {"type", get_type},
                                                {"map_size", get_map_size},
                                                {"cell", get_cell},
                                                {"fits", building_fits},
                                                {"lacks", find_lack},
                                                {"random", sandbox_random},
                                                {0}};
    sandbox_add_functions(lua, FUNCTIONS);
}
