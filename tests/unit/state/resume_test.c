/* One world never stops. Another is saved and loaded again and again, and must stay its twin. */
#include "support/scene.h"
#include "twins.h"

#include "common/hash.h"
#include "common/integer.h"
#include "common/sections.h"
#include "common/unit_fields.h"
#include "sim/watch.h"

#include <criterion/criterion.h>

enum {
    MOST_TICKS = 1500,
    MOST_WORK = 600000, /* units times ticks, which keeps the largest demo quick */
    ORDER_SIZE = 6
};

typedef struct Trial {
    const char *name;
    uint32_t stop_every; /* ticks, on average */
    bool meddle;         /* give random commands */
} Trial;

static SimWorld *reloaded(const SimWorld *world, bool keep_caches, const char *scene)
{
    ByteWriter bytes = {0};
    sim_world_save(world, &bytes);
    if (!keep_caches) {
        *(uint8_t *)section_find(reader_over(bytes.data, bytes.size), "caches").data += 1;
    }
    ByteReader in = reader_over(bytes.data, bytes.size);
    Error err;
    SimWorld *copy = sim_world_load(sim_defs(world), &in, &err);
    cr_assert(copy, "%s, tick %u: %s", scene, sim_tick(world), err.text);
    writer_free(&bytes);
    return copy;
}

static uint32_t roll(uint64_t *dice, uint32_t sides)
{
    *dice = hash_mix(*dice, 1);
    return (uint32_t)(*dice % sides);
}

static SimUnitId any_unit(const SimWorld *world, uint64_t *dice)
{
    SimUnitView unit;
    return sim_unit_view(world, roll(dice, sim_slot_end(world)), &unit) ? unit.id : 0;
}

static SimCommand any_command(const SimWorld *world, uint64_t *dice, SimUnitId *units)
{
    const SimDefs *defs = sim_defs(world);
    SimCommand command = sim_command((SimCommandKind)roll(dice, SIM_COMMAND_KIND_COUNT));
    command.kind = command.kind == SIM_COMMAND_END ? SIM_COMMAND_MOVE : command.kind;
    command.queue = roll(dice, 3) == 0;
    command.units = units;
    command.unit_count = 1 + roll(dice, ORDER_SIZE);
    for (uint32_t i = 0; i < command.unit_count; i++) {
        units[i] = any_unit(world, dice);
    }
    command.target = any_unit(world, dice);
    command.point.x = (float)roll(dice, (uint32_t)defs->map.width) + 0.5f;
    command.point.y = (float)roll(dice, (uint32_t)defs->map.height) + 0.5f;
    if (command.kind == SIM_COMMAND_STEER) {
        command.point = vec2_direction(vec2_sub(command.point, vec2(10, 10)), vec2(0, 0));
    }
    command.value = (int32_t)roll(dice, 4);
    command.type = (SimTypeId)roll(dice, defs->type_count);
    command.route = (SimRouteId)roll(dice, defs->route_count);
    command.subject_team = (SimTeamId)roll(dice, defs->team_count);
    command.subject_seat = command.kind == SIM_COMMAND_SEAT;
    return command;
}

static void assert_same_events(const SimWorld *a, const SimWorld *b, const char *scene)
{
    size_t count, other_count;
    const SimEvent *events = sim_events(a, &count), *others = sim_events(b, &other_count);
    bool same = count == other_count;
    for (size_t i = 0; same && i < count; i++) {
        same = events[i].kind == others[i].kind && events[i].unit == others[i].unit &&
               events[i].other == others[i].other && events[i].amount == others[i].amount;
    }
    if (!same) {
        cr_assert_fail("%s: the events differ at tick %u", scene, sim_tick(a));
    }
}

/* Neither gives the same bits, but both must take any state that play can reach. */
static void assert_outlives_upgrade_and_reload(const SimWorld *world, const char *scene)
{
    Error err;
    SimWorld *copies[] = {reloaded(world, false, scene),
                          sim_world_redefine(world, sim_defs(world), &err)};
    cr_assert(copies[1], "%s, tick %u: %s", scene, sim_tick(world), err.text);
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        sim_world_tick(copies[i], NULL, 0, NULL);
        sim_world_tick(copies[i], NULL, 0, NULL);
        sim_world_destroy(copies[i]);
    }
}

typedef ARRAY(SimUnitView) ViewList;

static bool views_equal(const SimUnitView *a, const SimUnitView *b)
{
#define SAME(column, bits, Type, member, flags) &&a->member == b->member
    return vec2_equal(a->position, b->position) && vec2_equal(a->facing, b->facing) &&
           a->target == b->target && a->stance == b->stance &&
           a->dead == b->dead UNIT_PLAIN_FIELDS(SAME);
}

/* Snapshots skip the units that a watch says have not changed. */
static void assert_watch_misses_nothing(SimWatch *watch, ViewList *views, const SimWorld *world,
                                        const char *scene)
{
    sim_watch_update(watch, world, NULL);
    while (views->count < sim_slot_end(world)) {
        ARRAY_PUSH(views, (SimUnitView){0});
    }
    for (SimSlot slot = 1; slot < views->count; slot++) {
        SimUnitView view = {0};
        sim_unit_view(world, slot, &view);
        if (!sim_watch_runs(watch)[slot / SIM_WATCH_RUN].changed &&
            !views_equal(&view, &views->items[slot])) {
            cr_assert_fail("%s: slot %u changed unnoticed by tick %u", scene, slot,
                           sim_tick(world));
        }
        views->items[slot] = view;
    }
}

static void assert_resumes(SimWorld *world, Trial trial)
{
    SimWorld *twin = reloaded(world, true, trial.name);
    uint64_t dice = 1, work = 0;
    int stops = 0;
    SimWatch *watch = sim_watch_create();
    ViewList views = {0};
    while (sim_tick(world) < MOST_TICKS && work < MOST_WORK) {
        SimUnitId units[ORDER_SIZE];
        SimCommand command = any_command(world, &dice, units);
        size_t count = trial.meddle && roll(&dice, 3) == 0;
        sim_world_tick(world, &command, count, NULL);
        sim_world_tick(twin, &command, count, NULL);
        assert_same_state(world, twin, trial.name);
        assert_same_events(world, twin, trial.name);
        if (sim_tick(world) % 3 > 0) {
            assert_watch_misses_nothing(watch, &views, world, trial.name);
        }

        if (sim_tick(world) % 7 == 0) {
            sim_world_prepare(twin);
        }
        uint32_t every = u32_min(trial.stop_every, MOST_WORK / 6 / sim_slot_end(twin) + 1);
        if (roll(&dice, every) == 0) {
            SimWorld *next = reloaded(twin, true, trial.name);
            sim_world_destroy(twin);
            twin = next;
            if (++stops % 4 == 0) {
                assert_outlives_upgrade_and_reload(twin, trial.name);
            }
        }
        work += sim_slot_end(twin);
    }
    cr_assert_gt(stops, 1, "%s", trial.name);
    sim_world_destroy(twin);
    sim_watch_destroy(watch);
    free(views.items);
}

static void assert_demos_resume(bool meddle)
{
    cr_assert(scenario_demo_name(0));
    const char *name;
    for (size_t i = 0; (name = scenario_demo_name(i)); i++) {
        Error err;
        Scenario *scenario = scenario_load(name, NULL, &err);
        SimWorld *world = scenario ? sim_world_create(scenario_defs(scenario), 77, &err) : NULL;
        cr_assert(world, "%s", err.text);
        assert_resumes(world, (Trial){name, 40, meddle});
        sim_world_destroy(world);
        scenario_free(scenario);
    }
}

Test(resume, every_demo_left_alone)
{
    assert_demos_resume(false);
}

Test(resume, every_demo_under_random_commands)
{
    assert_demos_resume(true);
}

Test(resume, every_type_in_fog_stopping_every_other_tick)
{
    Scene *scene = scene_open(
        "{'fog': true, 'seed': 3, 'map': {'rows': ["
        "  '........................', '........................', '....oo.....#............',"
        "  '....oo.....#.....__.....', '...........#.....__.....', '........................',"
        "  '...........#............', '...#####...#......o.....', '...........#............',"
        "  '...........#............', '........................', '........................']},"
        " 'teams': [{'name': 'a', 'seats': 1, 'gold': 900, 'lives': 500},"
        "             {'name': 'b', 'gold': 900}],"
        " 'routes': {'lane': [[0.5, 0.5], [23.5, 0.5]], 'goal': [[23.5, 11.5]]},"
        " 'units': [{'type': 'soldier', 'team': 'a', 'count': 20, 'area': [0, 8, 9, 4]},"
        "             {'type': 'archer', 'team': 'b', 'count': 20, 'area': [14, 6, 9, 5]}],"
        " 'spawners': [{'type': 'creep', 'team': 'b', 'route': 'lane',"
        "                 'against': 'a', 'interval': 2, 'count': 20}]}");
    assert_resumes(scene->world, (Trial){"skirmish", 2, true});
}

/* With so many asleep, most commands fall on a run of slots in which nothing else goes on. */
Test(resume, an_army_at_rest_under_random_commands)
{
    Scene *scene = scene_open(
        "{'map': {'size': [200, 200]}, 'teams': [{'name': 'a', 'seats': 1}, {'name': 'b', "
        "'allies': ['a']}],"
        " 'units': [{'type': 'soldier', 'team': 'a', 'count': 3000, 'area': [0, 0, 200, 200]}]}");
    assert_resumes(scene->world, (Trial){"camp", 40, true});
}
