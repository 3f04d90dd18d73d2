/*
 * Checks commands, in which any bits may arrive, and hands them on. Each kind reads only its own
 * fields. What a refusal says never depends on anything that the sender cannot see.
 */
#include "rules/work.h"
#include "sim/fog.h"

typedef SimRefusal Handler(SimWorld *world, const SimCommand *command, const SlotList *selection);

/* An order may point off the map, but not so far that arithmetic on it overflows. */
static Vec2 within_reason(Vec2 point)
{
    return vec2(float_clamp(point.x, -FARTHEST_POINT, FARTHEST_POINT),
                float_clamp(point.y, -FARTHEST_POINT, FARTHEST_POINT));
}

static bool is_on_map(const SimWorld *world, Vec2 point)
{
    const CellMap *map = &world->grid.map;
    return point.x >= 0 && point.x < (float)map->width && point.y >= 0 &&
           point.y < (float)map->height;
}

static bool area_is_on_map(const SimWorld *world, Vec2 corner, Vec2 area)
{
    const CellMap *map = &world->grid.map;
    return is_on_map(world, corner) && area.x >= 0 && corner.x + area.x <= (float)map->width &&
           area.y >= 0 && corner.y + area.y <= (float)map->height;
}

static bool is_team(const SimWorld *world, SimTeamId team)
{
    return team < world->defs->team_count;
}

static bool is_seat(const SimWorld *world, SimTeamId team, SimSeat seat)
{
    return is_team(world, team) && seat <= world->defs->teams[team].seats;
}

static SimRefusal give_order(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    return orders_give(world, command, selection->items, selection->count, 0);
}

static SimSlot find_target(SimWorld *world, const SimCommand *command)
{
    if (!command->target_name) {
        SimSlot slot = sim_unit_slot(world, command->target);
        bool alive = world->units[slot].life == LIFE_ALIVE;
        return alive && sim_team_sees_unit(world, command->team, slot) ? slot : 0;
    }
    if (command->target_name < world->defs->name_count) {
        const SlotList *named = namesakes_of(world, command->target_name);
        for (uint32_t i = 0; i < named->count; i++) {
            if (sim_team_sees_unit(world, command->team, named->items[i])) {
                return named->items[i];
            }
        }
    }
    return 0;
}

static SimRefusal give_target(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    SimSlot target = find_target(world, command);
    if (!target) {
        return SIM_REFUSED_NO_TARGET;
    }
    SimTeamMask spared =
        command->kind == SIM_COMMAND_ATTACK ? ~team_enemies(world, world->units[target].team) : 0;
    SlotList *able = &world->rules.work->squad;
    able->count = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        SimSlot slot = selection->items[i];
        if (slot != target && !(spared & sim_team_bit(world->units[slot].team))) {
            ARRAY_PUSH(able, slot);
        }
    }
    return able->count ? orders_give(world, command, able->items, able->count, target)
                       : SIM_REFUSED_UNABLE;
}

static SimRefusal attack_cell(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    if (!is_on_map(world, command->point)) {
        return SIM_REFUSED_INVALID;
    }
    int x = (int)command->point.x, y = (int)command->point.y;
    if (cell_kind(cells_at(sim_team_cells(world, command->team), x, y)) != CELL_OBSTACLE) {
        return SIM_REFUSED_NO_TARGET;
    }
    SimCommand centred = *command;
    centred.point = cell_centre(x, y);
    return give_order(world, &centred, selection);
}

static SimRefusal set_stance(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    bool known = command->value >= 0 && command->value < SIM_STANCE_COUNT;
    return known ? give_order(world, command, selection) : SIM_REFUSED_INVALID;
}

/* A command to several units is accepted if any of them accepts it. */
static SimRefusal either(SimRefusal earlier, SimRefusal latest)
{
    return earlier == SIM_ACCEPTED ? earlier : latest;
}

static SimRefusal steer(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    Vec2 direction = command->point;
    if (vec2_length(direction) > 1) {
        direction = vec2_direction(direction, direction);
    }
    SimRefusal verdict = SIM_REFUSED_UNABLE;
    for (uint32_t i = 0; i < selection->count; i++) {
        verdict = either(verdict,
                         brain_steer(world, selection->items[i], direction, command->value != 0));
    }
    return verdict;
}

static SimRefusal build(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)selection;
    const SimDefs *defs = world->defs;
    if (command->type >= defs->type_count || !defs->types[command->type].economy.footprint) {
        return SIM_REFUSED_INVALID;
    }
    SimSpawn spawn = {.at = command->point, .type = command->type, .against = SIM_NO_TEAM};
    if (command->team == SIM_NO_TEAM) {
        if (!is_seat(world, command->subject_team, command->subject_seat) ||
            command->name >= defs->name_count) {
            return SIM_REFUSED_INVALID;
        }
        spawn.team = command->subject_team;
        spawn.owner = command->subject_seat;
        spawn.name = command->name;
    } else {
        const SimTeamRules *rules = &defs->teams[command->team].rules;
        if (!sim_type_list_has(rules->builds, command->type)) {
            return SIM_REFUSED_FORBIDDEN;
        }
        spawn.team = command->team;
        spawn.owner = rules->own_buildings ? command->seat : 0;
    }
    return building_build(world, spawn, command->team);
}

static SimRefusal train(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    if (command->type >= world->defs->type_count || command->value < 0) {
        return SIM_REFUSED_INVALID;
    }
    return training_add(world, selection->items, selection->count, command->type,
                        (uint32_t)int_max(command->value, 1));
}

static SimRefusal rally(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    for (uint32_t i = 0; i < selection->count; i++) {
        training_set_rally(world, selection->items[i], command->point);
    }
    return SIM_ACCEPTED;
}

static SimRefusal cancel(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)command;
    SimRefusal verdict = SIM_REFUSED_UNABLE;
    for (uint32_t i = 0; i < selection->count; i++) {
        verdict = either(verdict, training_cancel(world, selection->items[i]));
    }
    return verdict;
}

static SimRefusal spawn(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)selection;
    const SimDefs *defs = world->defs;
    bool known = is_seat(world, command->subject_team, command->subject_seat) &&
                 (command->against == SIM_NO_TEAM || is_team(world, command->against)) &&
                 command->type < defs->type_count &&
                 (!command->name || command->name < defs->name_count) &&
                 (!command->route || command->route < defs->route_count);
    if (!known || !area_is_on_map(world, command->point, command->area) || command->value < 1 ||
        command->value > SIM_MAX_BATCH) {
        return SIM_REFUSED_INVALID;
    }
    SimSpawn unit = sim_command_spawn(command);
    spawn_group(world, &unit, command->area, (uint32_t)command->value);
    if (world->rules.work->squad.count == (uint32_t)command->value) {
        return SIM_ACCEPTED;
    }
    bool full = world->roster.end > SIM_MAX_UNITS && world->roster.free_slots.count == 0;
    return full ? SIM_REFUSED_UNIT_LIMIT : SIM_REFUSED_BLOCKED;
}

static SimRefusal change_health(SimWorld *world, const SimCommand *command,
                                const SlotList *selection)
{
    if (command->value < 0) {
        return SIM_REFUSED_INVALID;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        (command->kind == SIM_COMMAND_HEAL ? combat_heal : combat_damage)(
            world, selection->items[i], command->value);
    }
    return SIM_ACCEPTED;
}

static SimRefusal give_gold(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)selection;
    if (!is_team(world, command->subject_team)) {
        return SIM_REFUSED_INVALID;
    }
    team_add_gold(world, command->subject_team, command->value);
    return SIM_ACCEPTED;
}

static SimRefusal set_cell(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)selection;
    Cell cell = (Cell)command->value;
    if (cell != command->value || cell == CELL_BUILDING ||
        !rules_cell_is_valid(world->defs, cell) ||
        !area_is_on_map(world, command->point, command->area)) {
        return SIM_REFUSED_INVALID;
    }
    return cells_set(world, command->point, command->area, cell);
}

static SimRefusal end(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)selection;
    if (command->subject_team != SIM_NO_TEAM && !is_team(world, command->subject_team)) {
        return SIM_REFUSED_INVALID;
    }
    match_award(world, SIM_ENDING_COMMAND, command->subject_team);
    return SIM_ACCEPTED;
}

static SimRefusal seat(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    (void)selection;
    if (!command->subject_seat || !is_seat(world, command->subject_team, command->subject_seat)) {
        return SIM_REFUSED_INVALID;
    }
    team_set_seat(world, command->subject_team, command->subject_seat, command->value != 0);
    return SIM_ACCEPTED;
}

static Handler *const HANDLERS[SIM_COMMAND_KIND_COUNT] = {
    [SIM_COMMAND_MOVE] = give_order,
    [SIM_COMMAND_ATTACK_MOVE] = give_order,
    [SIM_COMMAND_PATROL] = give_order,
    [SIM_COMMAND_ATTACK] = give_target,
    [SIM_COMMAND_ATTACK_CELL] = attack_cell,
    [SIM_COMMAND_FOLLOW] = give_target,
    [SIM_COMMAND_HOLD] = give_order,
    [SIM_COMMAND_STOP] = give_order,
    [SIM_COMMAND_STANCE] = set_stance,
    [SIM_COMMAND_STEER] = steer,
    [SIM_COMMAND_BUILD] = build,
    [SIM_COMMAND_SELL] = building_sell,
    [SIM_COMMAND_TRAIN] = train,
    [SIM_COMMAND_RALLY] = rally,
    [SIM_COMMAND_CANCEL] = cancel,
    [SIM_COMMAND_SPAWN] = spawn,
    [SIM_COMMAND_DAMAGE] = change_health,
    [SIM_COMMAND_HEAL] = change_health,
    [SIM_COMMAND_GOLD] = give_gold,
    [SIM_COMMAND_SET_CELL] = set_cell,
    [SIM_COMMAND_END] = end,
    [SIM_COMMAND_SEAT] = seat,
};

static SimRefusal check_sender(const SimWorld *world, const SimCommand *command,
                               const CommandInfo *info)
{
    bool is_player = command->team != SIM_NO_TEAM;
    if (is_player &&
        (info->sender != FROM_PLAYER || !is_seat(world, command->team, command->seat))) {
        return SIM_REFUSED_FORBIDDEN;
    }
    bool over = match_is_over(world) || (is_player && team_is_defeated(world, command->team));
    return over && info->sender != FROM_MATCH ? SIM_REFUSED_MATCH_OVER : SIM_ACCEPTED;
}

static SimRefusal run(SimWorld *world, SimCommand command)
{
    const CommandInfo *info = command_info(command.kind);
    if (!info || !HANDLERS[command.kind]) {
        return SIM_REFUSED_INVALID;
    }
    SimRefusal refusal = check_sender(world, &command, info);
    if (refusal) {
        return refusal;
    }
    if (info->arguments & ARG_ANY_POINT &&
        !(isfinite(command.point.x) && isfinite(command.point.y))) {
        return SIM_REFUSED_INVALID;
    }
    command.point = info->arguments & ARG_ANY_POINT ? within_reason(command.point) : vec2(0, 0);
    if (command.kind != SIM_COMMAND_SET_CELL) {
        terrain_settle(world);
    }
    refusal = info->arguments & ARG_UNITS ? selection_make(world, &command) : SIM_ACCEPTED;
    return refusal ? refusal
                   : HANDLERS[command.kind](world, &command, &world->rules.work->selection);
}

void command_run(SimWorld *world, const SimCommand *command)
{
    SimRefusal refusal = run(world, *command);
    if (refusal) {
        world_raise(world,
                    (SimEvent){.kind = SIM_EVENT_REFUSED,
                               .team = is_team(world, command->team) ? command->team : SIM_NO_TEAM,
                               .other = command->tag,
                               .amount = (int32_t)refusal});
    }
}
