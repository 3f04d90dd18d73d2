/* The keys that each kind of step takes. What is known now goes in its command. */
#include "rules/internal.h"

#include <string.h>

typedef struct StepReader {
    RuleScope *scope;
    Loader *loader;
    Json *entry;
    SimCommand *command;
    SimOperands *operands;
} StepReader;

static Json *get(const StepReader *reader, const char *key)
{
    return parameter_value(reader->scope, json_get(reader->entry, key));
}

static Json *need(const StepReader *reader, const char *key)
{
    return parameter_value(reader->scope, json_need(reader->entry, key));
}

/* It may be left out only where there is a $self to default to. */
static Json *need_without(const StepReader *reader, const char *key, uint32_t roles)
{
    return reader->scope->has & roles ? get(reader, key) : need(reader, key);
}

/* Lua's ids: one, or a list. */
static const SimIdList *read_ids(Loader *loader, Json *value)
{
    uint32_t *ids = arena_alloc(loader->arena, json_count(value) + 1, sizeof *ids), count = 0;
    EACH_OF(item, value)
    {
        ids[count++] = (uint32_t)json_int(item, 0, INT32_MAX, 0);
    }
    return loader_keep(loader, &(SimIdList){ids, count}, 1, sizeof(SimIdList));
}

static SimUnits read_units(const StepReader *reader, Json *value, SimNameId *name)
{
    SimUnits units = {.role = role_read(reader->scope, value, HAS_SELF | HAS_OTHER)};
    if (json_is(value, JSON_OBJECT)) {
        units.filter = filter_read(reader->scope, value);
    } else if (reader->loader->in_match && value && !json_is(value, JSON_TEXT)) {
        units.listed = read_ids(reader->loader, value);
    } else if (value && !units.role) {
        *name = loader_unit_name(reader->loader, value);
    }
    return units;
}

static void read_subjects(const StepReader *reader, Json *value)
{
    reader->operands->units = read_units(reader, value, &reader->command->name);
    if (!value && reader->scope->has & HAS_SELF) {
        reader->operands->units.role = SIM_SELF;
    }
}

static void read_place(const StepReader *reader, Json *value, bool on_map)
{
    SimPlace place = place_read(reader->scope, value);
    reader->operands->point_of = value                           ? place.role
                                 : reader->scope->has & HAS_SELF ? SIM_SELF
                                                                 : SIM_STATED;
    reader->command->point =
        on_map && value && !place.role ? loader_point(reader->loader, value) : place.at;
}

static void read_amount(const StepReader *reader, Json *value, int32_t least, int32_t most,
                        int32_t fallback)
{
    const RuleScope *scope = reader->scope;
    SimAmount *amount = &reader->operands->amount;
    Json *object = json_is(value, JSON_OBJECT) ? value : NULL;
    Json *var = object ? json_need(object, "var") : value;
    if (role_read(scope, var, HAS_AMOUNT)) {
        amount->kind = SIM_AMOUNT_OF_EVENT;
    } else if (object) {
        amount->kind = SIM_AMOUNT_OF_VAR;
        amount->var = var_read_name(scope, var);
        amount->of =
            var_holder_read(scope, var, json_get(object, "of"), amount->var, &amount->team);
    } else if (reader->loader->in_match && json_is(value, JSON_NUMBER)) {
        /* What Lua works out is rounded and bounded, like an amount that comes from a var. */
        *amount = (SimAmount){SIM_AMOUNT_OF_EVENT, .plus = value->number};
        return;
    } else {
        reader->command->value = (int32_t)json_int(value, least, most, fallback);
        return;
    }
    amount->times =
        parameter_number(scope, json_get(object, "times"), -SIM_MAX_VALUE, SIM_MAX_VALUE, 1);
    amount->plus =
        parameter_number(scope, json_get(object, "plus"), -SIM_MAX_VALUE, SIM_MAX_VALUE, 0);
}

static SimRole own_role(const RuleScope *scope)
{
    return scope->has & HAS_SEAT ? SIM_SEAT : scope->has & HAS_SELF ? SIM_SELF : SIM_STATED;
}

static void read_team(const StepReader *reader, Json *value)
{
    reader->operands->team_of = role_read(reader->scope, value, HAS_SELF | HAS_OTHER | HAS_SEAT);
    if (!reader->operands->team_of) {
        reader->command->subject_team = loader_team(reader->loader, value, SIM_NO_TEAM);
    }
}

static void read_stated_owner(const StepReader *reader, Json *value)
{
    SimTeamId team = reader->command->subject_team;
    uint32_t seats = team == SIM_NO_TEAM ? SIM_MAX_SEATS : reader->loader->defs->teams[team].seats;
    if (seats == 0) {
        json_fail(value, "team \"%s\" has no seats", reader->loader->defs->teams[team].name);
    }
    reader->command->subject_seat = (SimSeat)json_int(value, 0, seats, 0);
}

/* SIM_NO_TEAM if there is none, or several. */
static SimTeamId only_team_with_seats(const SimDefs *defs)
{
    uint32_t count = 0;
    SimTeamId found = SIM_NO_TEAM;
    for (SimTeamId team = 0; team < defs->team_count; team++) {
        count += defs->teams[team].seats > 0;
        found = defs->teams[team].seats ? team : found;
    }
    return count == 1 ? found : SIM_NO_TEAM;
}

/* Each defaults to the other's party, and else to $self's. A team alone means none of its seats. */
static void read_holder(const StepReader *reader, bool required, bool team_alone_keeps_seat)
{
    SimOperands *operands = reader->operands;
    Json *team = get(reader, "team"), *owner = get(reader, "owner");
    SimRole own = own_role(reader->scope);
    operands->owner_of = role_read(reader->scope, owner, HAS_SELF | HAS_OTHER | HAS_SEAT);
    if (team) {
        read_team(reader, team);
    } else if (own || operands->owner_of) {
        operands->team_of = operands->owner_of ? operands->owner_of : own;
    } else {
        SimTeamId implied = owner ? only_team_with_seats(reader->loader->defs) : SIM_NO_TEAM;
        reader->command->subject_team = implied;
        if (implied == SIM_NO_TEAM && (required || owner)) {
            need(reader, "team");
        }
    }
    if (owner && !operands->owner_of) {
        read_stated_owner(reader, owner);
    } else if (!owner && (!team || team_alone_keeps_seat)) {
        operands->owner_of = operands->team_of ? operands->team_of : own;
    }
}

/* A unit's rule that builds something with a build_time has that unit build it. */
static bool read_builders(const StepReader *reader, SimTypeId type)
{
    Json *units = get(reader, "units");
    bool takes_time = loader_type_is_constructed(reader->loader, type);
    reader->operands->units = read_units(reader, units, &reader->command->target_name);
    reader->command->queue = json_bool(get(reader, "queue"), false);
    if (!units && takes_time && reader->scope->has & HAS_SELF) {
        reader->operands->units.role = SIM_SELF;
    } else if (!units && takes_time) {
        json_warn(reader->entry,
                  "\"%s\" has a \"build_time\", so this is refused without \"units\" to build it",
                  reader->loader->defs->types[type].name);
    }
    return units || reader->operands->units.role;
}

static void read_new_units(const StepReader *reader)
{
    Loader *loader = reader->loader;
    SimCommand *command = reader->command;
    bool spawning = command->kind == SIM_COMMAND_SPAWN;
    Json *at = get(reader, "at"), *type = need(reader, "type");
    SimSpawn spawn = {.name = loader_give_name(loader, get(reader, "name")),
                      .type = loader_unit_type(loader, type)};
    bool has_builders = !spawning && read_builders(reader, spawn.type);
    (spawning ? loader->language.types_made : loader->language.types_built)[spawn.type] = true;
    if (!has_builders || get(reader, "team") || get(reader, "owner")) {
        read_holder(reader, !has_builders, true);
    }
    SimTeamId team = command->subject_team;
    bool team_is_stated = !reader->operands->team_of && team != SIM_NO_TEAM;
    loader->teams_of_type[spawn.type] |= team_is_stated ? sim_team_bit(team) : UINT32_MAX;
    spawn.route = loader_route(loader, get(reader, "route"));
    spawn.against = loader_team(loader, get(reader, "against"), SIM_NO_TEAM);
    bool stated = at ? !role_read(reader->scope, at, HAS_SELF | HAS_OTHER | HAS_POINT)
                     : spawn.route || (spawning && json_get(reader->entry, "area")) ||
                           !(reader->scope->has & HAS_SELF);
    if (stated) {
        spawn.at =
            loader_spawn_place(loader, reader->entry, &spawn, spawning ? &command->area : NULL);
    } else {
        read_place(reader, at, false);
    }
    if (spawning) {
        read_amount(reader, get(reader, "count"), 1, SIM_MAX_BATCH, 1);
        command->distance = (float)parameter_number(
            reader->scope, json_get(reader->entry, "radius"), 0, LARGEST_DISTANCE, 0);
        command->extras = loader_spawn_extras(loader, reader->entry);
        creep_read(loader, reader->entry, &spawn, command->area, stated);
    } else if (!json_failed(type) && !loader_type_is_building(loader, spawn.type)) {
        json_fail(type, "this type has no footprint, so it cannot be built");
    }
    command->point = spawn.at;
    command->name = spawn.name;
    command->type = spawn.type;
    command->route = spawn.route;
    command->against = spawn.against;
}

static void read_cells(const StepReader *reader)
{
    SimCommand *command = reader->command;
    Json *area = get(reader, "area");
    command->value = cell_read(reader->loader, need(reader, "to"));
    if (!area) {
        read_place(reader, need(reader, "cell"), true);
        return;
    }
    json_fail(json_get(reader->entry, "cell"), "give \"cell\" or \"area\", not both");
    const CellMap *map = &reader->loader->defs->map;
    double box[4];
    if (!json_numbers(area, "[x, y, width, height]", box, 4)) {
        return;
    }
    if (box[0] < 0 || box[1] < 0 || box[2] < 1 || box[3] < 1 || box[0] + box[2] > map->width ||
        box[1] + box[3] > map->height) {
        json_fail(area, "this must be one cell or more, within the map, which is %d by %d",
                  map->width, map->height);
    } else if (box[2] * box[3] > SIM_MAX_BATCH) {
        json_fail(area, "too many cells for one step: the limit is %d", SIM_MAX_BATCH);
    } else {
        command->point = vec2((float)box[0], (float)box[1]);
        command->area = vec2((float)box[2], (float)box[3]);
    }
}

/* "$self" as `units` reaches its team's or seat's var even when it is dead. */
static void read_var_change(const StepReader *reader)
{
    SimCommand *command = reader->command;
    bool gold = command->kind == SIM_COMMAND_GOLD;
    Json *name = gold ? NULL : need(reader, "var"), *units = gold ? NULL : get(reader, "units");
    command->index = gold ? SIM_VAR_GOLD : var_read_name(reader->scope, name);
    read_amount(reader, need(reader, "amount"), -SIM_MAX_VALUE, SIM_MAX_VALUE, 0);
    SimScope of = reader->loader->language.vars.items[command->index].scope;
    SimRole role = role_read(reader->scope, units, HAS_SELF | HAS_OTHER);
    if (of == SIM_OF_UNIT) {
        Json *holder = get(reader, "team") ? get(reader, "team") : get(reader, "owner");
        json_fail(holder, "\"%s\" is a var of units: give \"units\"", json_text(name, ""));
        read_subjects(reader, need_without(reader, "units", HAS_SELF));
    } else if (role) {
        reader->operands->team_of = reader->operands->owner_of = role;
    } else if (units) {
        read_subjects(reader, units);
    } else {
        read_holder(reader, of != SIM_OF_MATCH, false);
    }
}

static void read_status_change(const StepReader *reader)
{
    Json *team = get(reader, "team");
    reader->command->index = (uint16_t)json_lookup(need(reader, "status"), "status",
                                                   &reader->loader->language.statuses, 0);
    read_amount(reader, get(reader, "stacks"), 1, SIM_MAX_STACKS, 0);
    if (team) {
        json_fail(get(reader, "units"), "give \"units\" or \"team\", not both");
        read_team(reader, team);
        reader->loader->language.team_statuses[reader->command->index] |=
            reader->command->kind == SIM_COMMAND_APPLY;
    } else {
        read_subjects(reader, need_without(reader, "units", HAS_SELF));
    }
}

static void read_cast(const StepReader *reader)
{
    SimCommand *command = reader->command;
    Json *name = need(reader, "ability"), *target = get(reader, "target"), *to = get(reader, "to");
    command->index = (uint16_t)json_lookup(name, "ability", &reader->loader->language.abilities, 0);
    if (json_failed(reader->entry)) {
        return;
    }
    reader->operands->target = read_units(reader, target, &command->target_name);
    if (to) {
        json_fail(target, "give \"target\" or \"to\", not both");
        read_place(reader, to, false);
    }
    if (reader->loader->defs->language.abilities.items[command->index].aim == SIM_AIM_NONE) {
        json_fail(target ? target : to, "\"%s\" takes no target", name->text);
    } else if (!target && !to) {
        json_fail_missing(reader->entry, "\"target\" or \"to\"");
    }
}

static void read_workplace(const StepReader *reader)
{
    Json *target = get(reader, "target"), *cell = get(reader, "cell");
    reader->operands->target = read_units(reader, target, &reader->command->target_name);
    if (cell) {
        json_fail(target, "give \"target\" or \"cell\", not both");
        read_place(reader, cell, true);
    } else if (!target) {
        json_fail_missing(reader->entry, "\"target\" or \"cell\"");
    }
}

/* Unless it says whom it is for, a unit that nobody plays speaks to everyone. */
static void read_speech(const StepReader *reader)
{
    /* It is text, even if it begins with $. */
    Json *text = json_need(reader->entry, "text"), *team = json_get(reader->entry, "team");
    reader->command->text = arena_copy_text(reader->loader->arena, json_text(text, ""));
    if (strlen(reader->command->text) > SIM_MAX_TEXT) {
        json_fail(text, "this text has %zu bytes, and the limit is %d",
                  strlen(reader->command->text), SIM_MAX_TEXT);
    }
    if (!json_is(team, JSON_NULL)) {
        read_holder(reader, false, false);
    }
    reader->command->value = !team && !json_get(reader->entry, "owner");
}

/* Those that the table of commands describes. */
static void read_common(const StepReader *reader, uint32_t arguments)
{
    SimCommand *command = reader->command;
    if (arguments & ARG_UNITS) {
        read_subjects(reader, need_without(reader, "units", HAS_SELF));
    }
    if (arguments & ARG_QUEUE) {
        command->queue = json_bool(get(reader, "queue"), false);
    }
    if (arguments & ARG_TO) {
        read_place(reader, need(reader, "to"), command->kind == SIM_COMMAND_TELEPORT);
    }
    if (arguments & ARG_TARGET) {
        reader->operands->target =
            read_units(reader, need(reader, "target"), &command->target_name);
    }
    if (arguments & ARG_CELL) {
        json_fail(get(reader, "target"), "give \"target\" or \"cell\", not both");
        read_place(reader, need(reader, "cell"), true);
    }
    if (arguments & ARG_STANCE) {
        command->value =
            (int32_t)json_choice(need(reader, "to"), "stance", STANCE_NAMES, SIM_STANCE_COUNT, 0);
    }
    if (arguments & ARG_DIRECTION) {
        command->point = json_point(get(reader, "direction"), vec2(0, 0));
        command->value = json_bool(get(reader, "attack"), false);
    }
    if (arguments & ARG_TYPE) {
        bool morphs = command->kind == SIM_COMMAND_MORPH;
        command->type = morphs ? loader_unit_type(reader->loader, need(reader, "type"))
                               : loader_type(reader->loader, need(reader, "type"), 0);
        reader->loader->language.types_made[command->type] |= morphs;
    }
    if (arguments & ARG_COUNT) {
        read_amount(reader, get(reader, "count"), 1, SIM_MAX_BATCH, 1);
    }
    if (arguments & ARG_AMOUNT) {
        read_amount(reader, need(reader, "amount"), 0, SIM_MAX_VALUE, 0);
    }
}

/* False if it has not read them all. */
static bool read_own(const StepReader *reader)
{
    SimCommand *command = reader->command;
    switch (command->kind) {
    case SIM_COMMAND_SPAWN:
    case SIM_COMMAND_BUILD:
        read_new_units(reader);
        return true;
    case SIM_COMMAND_SET_CELL:
        read_cells(reader);
        return true;
    case SIM_COMMAND_GOLD:
    case SIM_COMMAND_ADD:
    case SIM_COMMAND_SET:
        read_var_change(reader);
        return true;
    case SIM_COMMAND_APPLY:
    case SIM_COMMAND_CLEAR:
        read_status_change(reader);
        return true;
    case SIM_COMMAND_END:
        reader->loader->defs->rules.has_end_step = true;
        read_team(reader, get(reader, "winner"));
        return true;
    case SIM_COMMAND_SAY:
        read_speech(reader);
        return true;
    case SIM_COMMAND_SIGNAL:
        command->index = signal_read(reader->loader, need(reader, "name"), true);
        read_subjects(reader, get(reader, "units"));
        read_place(reader, get(reader, "at"), true);
        command->value = reader->scope->has & HAS_SELF || get(reader, "at");
        return true;
    case SIM_COMMAND_CAST:
        read_cast(reader);
        return false;
    case SIM_COMMAND_GATHER:
    case SIM_COMMAND_REPAIR:
        read_workplace(reader);
        return false;
    case SIM_COMMAND_DAMAGE:
        command->index = damage_kind_read(reader->loader, get(reader, "kind"));
        return false;
    case SIM_COMMAND_PUSH:
        read_place(reader, need_without(reader, "from", HAS_SELF), false);
        command->distance = (float)parameter_number(
            reader->scope, json_need(reader->entry, "distance"), -MAP_MAX_SIDE, MAP_MAX_SIDE, 0);
        return false;
    case SIM_COMMAND_CONVERT:
        read_holder(reader, true, true);
        return false;
    default:
        return false;
    }
}

void arguments_read(RuleScope *scope, Json *entry, SimCommand *command, SimOperands *operands)
{
    StepReader reader = {scope, scope->loader, entry, command, operands};
    if (!read_own(&reader)) {
        read_common(&reader, command_info(command->kind)->arguments);
    }
}
