/* Each step of the script becomes the command that a director would send. */
#include "common/sort.h"
#include "rules/internal.h"

#include <stdlib.h>

enum {
    MAX_STEPS = 1000000,
    MAX_AMOUNT = 1000000000
};

/* An attack on a cell is spelt "attack" too, and seats are the match's business. */
static SimCommandKind read_kind(Json *entry)
{
    const char *names[SIM_COMMAND_KIND_COUNT];
    SimCommandKind kinds[SIM_COMMAND_KIND_COUNT];
    size_t count = 0;
    for (SimCommandKind kind = 0; kind < SIM_COMMAND_KIND_COUNT; kind++) {
        if (kind != SIM_COMMAND_ATTACK_CELL && command_info(kind)->sender != FROM_MATCH) {
            kinds[count] = kind;
            names[count++] = command_info(kind)->name;
        }
    }
    SimCommandKind kind = kinds[json_choice(json_need(entry, "do"), "step", names, count, 0)];
    return kind == SIM_COMMAND_ATTACK && json_get(entry, "cell") ? SIM_COMMAND_ATTACK_CELL : kind;
}

static void read_arguments(Loader *loader, Json *entry, SimCommand *command)
{
    uint32_t arguments = command_info(command->kind)->arguments;
    if (arguments & ARG_UNITS) {
        command->name = loader_unit_name(loader, json_need(entry, "units"));
    }
    if (arguments & ARG_QUEUE) {
        command->queue = json_bool(json_get(entry, "queue"), false);
    }
    if (arguments & ARG_TEAM) {
        command->subject_team = loader_team(loader, json_need(entry, "team"), 0);
    }
    if (arguments & ARG_TO) {
        command->point = json_point(json_need(entry, "to"), vec2(0, 0));
    }
    if (arguments & ARG_TARGET) {
        command->target_name = loader_unit_name(loader, json_need(entry, "target"));
    }
    if (arguments & ARG_CELL) {
        json_fail(json_get(entry, "target"), "give \"target\" or \"cell\", not both");
        command->point = loader_point(loader, json_need(entry, "cell"));
    }
    if (arguments & ARG_STANCE) {
        command->value = (int32_t)json_choice(json_need(entry, "to"), "stance", STANCE_NAMES,
                                              SIM_STANCE_COUNT, 0);
    }
    if (arguments & ARG_DIRECTION) {
        command->point = json_point(json_get(entry, "direction"), vec2(0, 0));
        command->value = json_bool(json_get(entry, "attack"), false);
    }
    if (arguments & ARG_TYPE) {
        command->type = loader_type(loader, json_need(entry, "type"), 0);
    }
    if (arguments & ARG_COUNT) {
        command->value = (int32_t)json_int(json_get(entry, "count"), 1, SIM_MAX_BATCH, 1);
    }
    if (arguments & ARG_AMOUNT) {
        command->value = (int32_t)json_int(json_need(entry, "amount"), 0, MAX_AMOUNT, 0);
    }
}

static void read_new_units(Loader *loader, CreepList *creeps, Json *entry, SimCommand *command)
{
    bool spawning = command->kind == SIM_COMMAND_SPAWN;
    SimSpawn spawn = loader_spawn(loader, entry, spawning ? &command->area : NULL);
    if (spawning) {
        command->value = (int32_t)json_int(json_get(entry, "count"), 1, SIM_MAX_BATCH, 1);
        creep_read(loader, creeps, entry, &spawn, command->area);
    } else if (!json_failed(entry) && !loader->defs->types[spawn.type].economy.footprint) {
        json_fail(json_get(entry, "type"), "this type has no footprint, so it cannot be built");
    }
    command->point = spawn.at;
    command->name = spawn.name;
    command->type = spawn.type;
    command->route = spawn.route;
    command->subject_team = spawn.team;
    command->subject_seat = spawn.owner;
    command->against = spawn.against;
}

static void read_cells(Loader *loader, Json *entry, SimCommand *command)
{
    Json *area = json_get(entry, "area");
    command->value = cell_read(loader, json_need(entry, "to"));
    if (!area) {
        command->point = loader_point(loader, json_need(entry, "cell"));
        return;
    }
    json_fail(json_get(entry, "cell"), "give \"cell\" or \"area\", not both");
    const CellMap *map = &loader->defs->map;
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

static SimCommand read_command(Loader *loader, CreepList *creeps, Json *entry)
{
    SimCommand command = sim_command(read_kind(entry));
    switch (command.kind) {
    case SIM_COMMAND_SPAWN:
    case SIM_COMMAND_BUILD:
        read_new_units(loader, creeps, entry, &command);
        break;
    case SIM_COMMAND_SET_CELL:
        read_cells(loader, entry, &command);
        break;
    case SIM_COMMAND_GOLD:
        command.subject_team = loader_team(loader, json_need(entry, "team"), 0);
        command.value =
            (int32_t)json_int(json_need(entry, "amount"), -SIM_MAX_GOLD, SIM_MAX_GOLD, 0);
        break;
    case SIM_COMMAND_END:
        command.subject_team = loader_team(loader, json_get(entry, "winner"), SIM_NO_TEAM);
        break;
    default:
        read_arguments(loader, entry, &command);
    }
    return command;
}

/* So that a step may speak of units that one further down the file makes. */
static void give_names(Loader *loader, Json *script)
{
    JSON_EACH_ITEM (entry, script) {
        if (command_info(read_kind(entry))->arguments & ARG_NEW_UNIT) {
            loader_give_name(loader, json_get(entry, "name"));
        }
    }
}

void script_read(Loader *loader, CreepList *creeps)
{
    SimRules *rules = &loader->defs->rules;
    Json *script = json_limit(json_get(loader->root, "script"), MAX_STEPS, "steps");
    give_names(loader, script);

    /* Steps are read in the file's order, for the sake of mistakes, into their places in time. */
    uint32_t count = 0;
    uint64_t *keys = memory_alloc(2 * (size_t)json_count(script), sizeof *keys);
    JSON_EACH_ITEM (entry, script) {
        keys[count] = (uint64_t)loader_ticks(loader, json_get(entry, "time"), 0) << 32 | count;
        count++;
    }
    uint64_t *places = keys + count;
    sort_keys(keys, places, count);
    for (uint32_t i = 0; i < count; i++) {
        places[sort_key_index(keys[i])] = i;
    }
    rules->steps = arena_alloc(loader->arena, count, sizeof *rules->steps);
    JSON_EACH_ITEM (entry, script) {
        uint64_t place = places[rules->step_count];
        SimStep *step = &rules->steps[place];
        step->tick = (uint32_t)(keys[place] >> 32);
        step->command = read_command(loader, creeps, entry);
        step->command.tag = SIM_SCRIPT_TAG + rules->step_count++;
    }
    free(keys);
}
