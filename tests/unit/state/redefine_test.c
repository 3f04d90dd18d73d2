#include "support/scene.h"
#include "twins.h"

#include "common/integer.h"
#include "sim/standing.h"

#include <criterion/criterion.h>
#include <string.h>

/* The parts of a scene that a test edits. NULL keeps the usual. */
typedef struct Edit {
    const char *top, *map, *teams, *types, *routes, *units, *spawners;
} Edit;

#define OGRE "'ogre': {'base': 'knight'}"
#define IMP "'imp': {'base': 'dummy'}"
#define WALL "'wall': [[2.5, 2.5], [37.5, 2.5]]"
#define WATCH                                                             \
    "{'name': 'watch', 'type': 'ogre', 'team': 'blue', 'at': [2.5, 2.5]," \
    " 'route': 'wall'}"

static const char *or_else(const char *text, const char *usual)
{
    return text ? text : usual;
}

static Scene *open_edited(Edit edit)
{
    return scene_open("{%s'map': {'size': %s}, 'teams': [%s], 'types': {%s}, 'routes': {%s},"
                      " 'units': [%s], 'spawners': [%s]}",
                      or_else(edit.top, ""), or_else(edit.map, "[40, 20]"),
                      or_else(edit.teams, "{'name': 'blue'}"), or_else(edit.types, IMP "," OGRE),
                      or_else(edit.routes, WALL), or_else(edit.units, WATCH),
                      or_else(edit.spawners, ""));
}

static Scene *running(Edit edit)
{
    Scene *scene = open_edited(edit);
    scene_run(scene, 1);
    return scene;
}

/* Frees the old world and definitions, as a server would, so a pointer kept into them is caught. */
static Scene *edited(Scene *old, Edit edit)
{
    Error err;
    Scene *scene = open_edited(edit);
    sim_world_destroy(scene->world);
    scene->world = sim_world_redefine(old->world, scenario_defs(scene->scenario), &err);
    cr_assert(scene->world, "%s", err.text);
    scene_close(old);
    return scene;
}

Test(redefine, a_new_speed_applies_to_a_unit_on_its_way)
{
    Scene *scene = running((Edit){0});
    SimUnitView before = scene_unit(scene, "watch");
    scene = edited(scene, (Edit){.types = "'ogre': {'base': 'knight', 'speed': 9}"});
    cr_assert_eq(sim_tick(scene->world), 30);
    cr_assert_eq(scene_unit(scene, "watch").id, before.id);
    cr_assert(vec2_equal(scene_unit(scene, "watch").position, before.position));

    scene_run(scene, 1);
    cr_assert_float_eq(scene_unit(scene, "watch").position.x - before.position.x, 9, 0.5);
}

Test(redefine, types_routes_and_names_are_matched_by_name)
{
    Scene *scene =
        edited(running((Edit){0}), (Edit){.types = "'a': {'base': 'tower'}, " IMP "," OGRE,
                                          .routes = "'gate': [[2.5, 18.5]], " WALL,
                                          .units = "{'name': 'new', 'type': 'imp', 'team': 'blue',"
                                                   " 'at': [9, 9]}, " WATCH});
    scene_run(scene, 1);
    SimUnitView watch = scene_unit(scene, "watch");
    cr_assert_str_eq(sim_defs(scene->world)->types[watch.type].name, "ogre");
    cr_assert_str_eq(scene_state(scene, watch), "patrol");
    cr_assert_float_eq(watch.position.x, 8.5, 0.3);
    cr_assert_float_eq(watch.position.y, 2.5, 0.01);
    cr_assert_eq(sim_team_view(scene->world, 0).alive, 1, "placements are for tick 0 alone");
}

Test(redefine, a_unit_outlives_its_name)
{
    Scene *scene = edited(running((Edit){0}), (Edit){.units = ""});
    SimUnitView unit;
    cr_assert(sim_unit_view(scene->world, 1, &unit) && unit.name == 0);
    cr_assert_str_eq(scene_state(scene, unit), "patrol");
}

#define DEN(interval)                                                \
    "{'name': 'den', 'type': 'imp', 'team': 'blue', 'at': [20, 12]," \
    " 'count': 6, 'interval': " interval "}"

Test(redefine, a_spawner_takes_its_new_interval_and_remembers_its_count)
{
    Scene *scene = running((Edit){.units = "", .spawners = DEN("60")});
    cr_assert_eq(sim_team_view(scene->world, 0).alive, 1);
    scene = edited(scene, (Edit){.units = "", .spawners = DEN("0.1")});
    scene_run(scene, 3);
    cr_assert_eq(sim_team_view(scene->world, 0).alive, 6);
}

Test(redefine, a_body_that_grows_is_moved_clear_of_the_edge)
{
    Scene *scene =
        edited(running((Edit){0}), (Edit){.types = "'ogre': {'base': 'knight', 'radius': 3.5}"});
    scene_tick(scene);
    cr_assert(cells_fit_body(sim_cells(scene->world), scene_unit(scene, "watch").position, 3.5f));
}

Test(redefine, an_edit_that_cannot_apply_leaves_the_world_untouched)
{
    static const struct {
        Edit edit;
        const char *cause;
    } cases[] = {
        {{.types = IMP, .units = ""}, "the type \"ogre\" is gone but still in use"},
        {{.routes = "", .units = ""}, "the route \"wall\" is gone but still in use"},
        {{.map = "[41, 20]"}, "the map cannot change"},
        {{.teams = "{'name': 'blue'}, {'name': 'red'}"}, "the teams"},
        {{.teams = "{'name': 'blue', 'seats': 2}"}, "the teams"},
        {{.top = "'tick_rate': 20, "}, "the tick rate cannot change"},
        {{.top = "'fog': true, "}, "the fog cannot change"},
    };
    Scene *scene = running((Edit){0}), *twin = running((Edit){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const SimDefs *defs = sim_defs(open_edited(cases[i].edit)->world);
        Error err;
        cr_assert_null(sim_world_redefine(scene->world, defs, &err));
        cr_expect(strstr(err.text, cases[i].cause), "%s", err.text);
        scene_run(scene, 0.1);
        scene_run(twin, 0.1);
        assert_same_state(scene->world, twin->world, cases[i].cause);
    }
}
