#include "support/player.h"

#include <stdio.h>
#include <string.h>

SimCommand from_blue(SimCommandKind kind)
{
    SimCommand command = sim_command(kind);
    command.team = BLUE;
    command.seat = 1;
    return command;
}

SimRefusal send_command(Scene *scene, SimCommand command)
{
    uint32_t first = scene->events.count;
    command.tag = 77;
    ARRAY_PUSH(&scene->commands, command);
    scene_tick(scene);
    for (uint32_t i = first; i < scene->events.count; i++) {
        const SimEvent *event = &scene->events.items[i];
        if (event->kind == SIM_EVENT_REFUSED && event->other == command.tag) {
            return (SimRefusal)event->amount;
        }
    }
    return SIM_ACCEPTED;
}

static SimRefusal send_to_id(Scene *scene, SimUnitId id, SimCommand command)
{
    command.units = &id;
    command.unit_count = 1;
    return send_command(scene, command);
}

SimRefusal send_to(Scene *scene, const char *name, SimCommand command)
{
    return send_to_id(scene, scene_unit(scene, name).id, command);
}

SimRefusal build(Scene *scene, const char *type, float x, float y)
{
    SimCommand command = from_blue(SIM_COMMAND_BUILD);
    command.type = type_id(scene, type);
    command.point = vec2(x, y);
    return send_command(scene, command);
}

SimRefusal sell_at(Scene *scene, float x, float y)
{
    SimUnitId id = 0;
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        SimUnitView view;
        if (sim_unit_view(scene->world, slot, &view) && vec2_equal(view.position, vec2(x, y))) {
            id = view.id;
        }
    }
    return send_to_id(scene, id, from_blue(SIM_COMMAND_SELL));
}

void set_seat(Scene *scene, SimTeamId team, SimSeat seat, bool taken)
{
    SimCommand command = sim_command(SIM_COMMAND_SEAT);
    command.subject_team = team;
    command.subject_seat = seat;
    command.value = taken;
    expect_accepted(send_command(scene, command));
}

SimTeamView team_view(const Scene *scene, SimTeamId team)
{
    return sim_team_view(scene->world, team);
}

static const char *list_events(const Scene *scene, SimEventKind kind, bool amounts)
{
    static char text[512];
    int length = 0;
    text[0] = '\0';
    for (uint32_t i = 0; i < scene->events.count && length < 480; i++) {
        const SimEvent *event = &scene->events.items[i];
        if (event->kind == kind) {
            length += sprintf(text + length, "%s%d", length ? " " : "",
                              amounts ? event->amount : (int)event->tick);
        }
    }
    return text;
}

const char *ticks_of(const Scene *scene, SimEventKind kind)
{
    return list_events(scene, kind, false);
}

const char *amounts_of(const Scene *scene, SimEventKind kind)
{
    return list_events(scene, kind, true);
}

SimResult run_to_the_end(Scene *scene, double most_seconds)
{
    while (!sim_result(scene->world).over &&
           sim_tick(scene->world) < most_seconds * sim_defs(scene->world)->tick_rate) {
        scene_tick(scene);
    }
    cr_assert(sim_result(scene->world).over, "the match is still on after %g s", most_seconds);
    return sim_result(scene->world);
}

void expect_mistake(const char *text, const char *words)
{
    char *json = strdup(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Error err;
    Scenario *scenario = scenario_parse(json, &err);
    free(json);
    cr_assert_null(scenario, "this was accepted: %s", text);
    cr_assert_not_null(strstr(err.text, words), "expected \"%s\" in: %s", words, err.text);
}

void expect_warning(const Scene *scene, const char *words)
{
    size_t count;
    const char *const *warnings = scenario_warnings(scene->scenario, &count);
    cr_assert_eq(count, 1);
    cr_assert_not_null(strstr(warnings[0], words), "expected \"%s\" in: %s", words, warnings[0]);
}

/* Every row of the language's tables begins with its name. */
static uint16_t row_named(const void *rows, size_t size, uint32_t count, const char *name)
{
    uint16_t row = 0;
    while (row < count &&
           strcmp(*(const char *const *)((const char *)rows + row * size), name) != 0) {
        row++;
    }
    cr_assert_lt(row, count, "nothing is called %s", name);
    return row;
}

#define ROW_NAMED(scene, table, name)                                 \
    row_named(sim_defs((scene)->world)->language.table.items,         \
              sizeof *sim_defs((scene)->world)->language.table.items, \
              sim_defs((scene)->world)->language.table.count, name)

int32_t unit_var(const Scene *scene, const char *unit, const char *var)
{
    SimVarValue vars[SIM_MAX_VARS];
    size_t count =
        sim_unit_vars(scene->world, sim_unit_slot(scene->world, id_of(scene, unit)), vars);
    return sim_value_of((SimVarValues){vars, (uint32_t)count}, ROW_NAMED(scene, vars, var));
}

int32_t shared_var(const Scene *scene, const char *var, SimTeamId team, SimSeat seat)
{
    int32_t value;
    sim_shared_var(scene->world, ROW_NAMED(scene, vars, var), team, seat, &value);
    return value;
}

uint32_t stacks_on(const Scene *scene, const char *unit, const char *status)
{
    SimStatusView views[SIM_MAX_TAGS];
    for (size_t i = sim_unit_statuses(scene->world, sim_unit_slot(scene->world, id_of(scene, unit)),
                                      views);
         i-- > 0;) {
        if (views[i].status == ROW_NAMED(scene, statuses, status)) {
            return views[i].stacks;
        }
    }
    return 0;
}

SimCommand cast_of(const Scene *scene, const char *ability, Vec2 point)
{
    SimCommand command = from_blue(SIM_COMMAND_CAST);
    command.index = ROW_NAMED(scene, abilities, ability);
    command.point = point;
    return command;
}
