/* Warns of a weapon whose default reach lets a slower enemy walk away from every swing. */
#include "behaviour.h"

/* How far a type walks during a weapon's wind-up. */
static float distance_fled(const SimType *runner, const SimWeapon *weapon)
{
    return runner->speed * (float)weapon->windup;
}

static bool escapes(const SimType *runner, const SimType *chaser)
{
    const SimWeapon *weapon = &chaser->behaviour.weapon;
    return runner->speed < chaser->speed &&
           distance_fled(runner, weapon) > weapon->reach - weapon->range;
}

/* The quickest enemy that the chaser catches up with and still misses, or NULL. */
static const SimType *quickest_to_escape(const Loader *loader, SimTypeId chaser)
{
    const SimDefs *defs = loader->defs;
    SimTeamMask enemies = 0;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        if (loader->teams_of_type[chaser] & sim_team_bit((SimTeamId)team)) {
            enemies |= ~defs->teams[team].friends;
        }
    }
    const SimType *quickest = NULL;
    for (uint32_t i = 0; i < defs->type_count; i++) {
        const SimType *runner = &defs->types[i];
        if (loader->teams_of_type[i] & enemies && escapes(runner, &defs->types[chaser]) &&
            (!quickest || runner->speed > quickest->speed)) {
            quickest = runner;
        }
    }
    return quickest;
}

static void add_recruits(Loader *loader)
{
    for (uint32_t i = 0; i < loader->defs->type_count; i++) {
        SimTypeList trains = loader->defs->types[i].economy.trains;
        for (uint32_t j = 0; j < trains.count; j++) {
            loader->teams_of_type[trains.items[j]] |= loader->teams_of_type[i];
        }
    }
}

void windups_check(Loader *loader)
{
    add_recruits(loader);
    for (uint32_t i = 0; i < loader->defs->type_count; i++) {
        const SimType *type = &loader->defs->types[i];
        const SimWeapon *weapon = &type->behaviour.weapon;
        Json *source = json_get(loader->types[i], "weapon");
        if (!type->behaviour.armed || weapon->windup == 0 || weapon->while_moving ||
            json_get(source, "reach")) {
            continue;
        }
        const SimType *runner = quickest_to_escape(loader, (SimTypeId)i);
        if (runner) {
            json_warn(source ? source : loader->types[i],
                      "\"%s\" can catch a \"%s\" that walks away, but will miss every swing at "
                      "it: give its weapon a \"reach\" of %g to hit, or of %g to let it dodge",
                      type->name, runner->name,
                      ceil(10 * (weapon->range + distance_fled(runner, weapon)) + 0.5) / 10,
                      weapon->reach);
        }
    }
}
