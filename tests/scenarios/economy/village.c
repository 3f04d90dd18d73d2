#include "village.h"

#include <string.h>

Scene *village_open(int gold, int wood, const char *more, const char *more_types, const char *units)
{
    return scene_open("{'map': {'size': [40, 20]}, %s"
                      " 'vars': {'wood': {'of': 'team'}, 'food': {'of': 'team', 'max': 12}},"
                      " 'obstacles': {'tree': {'yields': {'wood': 12}}},"
                      " 'statuses': {'sharp': {'stacks': 2, 'modify': {'damage': {'plus': 2}}},"
                      "              'stun': {'duration': 2, 'disable': ['move', 'attack']}},"
                      " 'teams': [{'name': 'blue', 'seats': 1, 'gold': %d, 'vars': {'wood': %d}},"
                      "           {'name': 'red'}, {'name': 'nature', 'neutral': true}],"
                      " 'types': {" VILLAGE_TYPES ", %s}, 'units': [%s]}",
                      more, gold, wood, more_types, units);
}

SimVarId var_id(const Scene *scene, const char *name)
{
    const SimLanguage *language = &sim_defs(scene->world)->language;
    SimVarId var = 0;
    while (strcmp(language->vars.items[var].name, name) != 0) {
        cr_assert_lt(++var, language->vars.count, "no var %s", name);
    }
    return var;
}

int32_t gold_of(const Scene *scene)
{
    return shared_var(scene, "gold", BLUE, 0);
}

int32_t wood_of(const Scene *scene)
{
    return shared_var(scene, "wood", BLUE, 0);
}

int32_t food_of(const Scene *scene)
{
    return shared_var(scene, "food", BLUE, 0);
}

SimSlot slot_of(const Scene *scene, const char *unit)
{
    return sim_unit_slot(scene->world, id_of(scene, unit));
}

int32_t load_of(const Scene *scene, const char *unit, const char *var)
{
    return sim_unit_load(scene->world, slot_of(scene, unit), var_id(scene, var));
}

void plant(Scene *scene, int x, int y)
{
    set_cell(scene, x, y, cell_make(CELL_OBSTACLE, 1));
}

void kill_unit(Scene *scene, const char *name)
{
    order_plain(scene, name, SIM_COMMAND_DAMAGE, 100000);
}

bool has_tree(const Scene *scene, int x, int y)
{
    return cell_kind(cells_at(sim_cells(scene->world), x, y)) == CELL_OBSTACLE;
}

SimRefusal command_all(Scene *scene, const char *name, SimCommand command)
{
    SimUnitView units[64];
    SimUnitId ids[64];
    command.unit_count = (uint32_t)scene_units(scene, name, units, 64);
    for (uint32_t i = 0; i < command.unit_count; i++) {
        ids[i] = units[i].id;
    }
    command.units = ids;
    return send_command(scene, command);
}

SimRefusal work_on(Scene *scene, const char *name, SimCommandKind kind, const char *target)
{
    SimCommand command = from_blue(kind);
    command.target = id_of(scene, target);
    return command_all(scene, name, command);
}

SimRefusal gather_cell(Scene *scene, const char *name, float x, float y)
{
    SimCommand command = from_blue(SIM_COMMAND_GATHER);
    command.point = vec2(x, y);
    return command_all(scene, name, command);
}

SimRefusal construct(Scene *scene, const char *builders, const char *type, float x, float y)
{
    SimCommand command = from_blue(SIM_COMMAND_BUILD);
    command.type = type_id(scene, type);
    command.point = vec2(x, y);
    return command_all(scene, builders, command);
}

SimRefusal train_at(Scene *scene, SimUnitId trainer, const char *type)
{
    SimCommand command = from_blue(SIM_COMMAND_TRAIN);
    command.type = type_id(scene, type);
    command.units = &trainer;
    command.unit_count = 1;
    return send_command(scene, command);
}

SimRefusal command_one(Scene *scene, SimUnitId unit, SimCommandKind kind)
{
    SimCommand command = from_blue(kind);
    command.units = &unit;
    command.unit_count = 1;
    return send_command(scene, command);
}

SimUnitView last_of(const Scene *scene, const char *type)
{
    SimUnitView unit, last = {0};
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        if (sim_unit_view(scene->world, slot, &unit) && !unit.dead &&
            unit.type == type_id(scene, type)) {
            last = unit;
        }
    }
    return last;
}

bool is_site(const Scene *scene, SimUnitId unit)
{
    return sim_unit_work_left(scene->world, sim_unit_slot(scene->world, unit)) > 0;
}

SimRefusalText last_refusal(const Scene *scene)
{
    for (uint32_t i = scene->events.count; i-- > 0;) {
        const SimEvent *event = &scene->events.items[i];
        if (event->kind == SIM_EVENT_REFUSED) {
            return sim_refusal_text(sim_defs(scene->world), (SimRefusal)event->amount,
                                    event->index);
        }
    }
    return (SimRefusalText){""};
}
