/* A running match whose rules are edited keeps what they have done so far. */
#include "field.h"

#define PATIENT "'units': [{'name': 'p', 'type': 'patient', 'team': 'blue', 'at': [5, 5]}]"

static void edit(Scene *scene, const Scene *edited)
{
    Error err;
    SimWorld *world = sim_world_redefine(scene->world, sim_defs(edited->world), &err);
    cr_assert_not_null(world, "%s", err.text);
    sim_world_destroy(scene->world);
    scene->world = world;
}

Test(live_edits, vars_and_statuses_go_by_name_and_take_the_new_numbers)
{
    Scene *scene = open_field(
        "'vars': {'doses': {'of': 'unit'}},"
        "'statuses': {'sick': {'stacks': 3, 'on': [{'event': 'every', 'interval': 1, 'steps': ["
        "  {'do': 'damage', 'amount': 1}, {'do': 'add', 'var': 'doses', 'amount': 1}]}]}},"
        "'types': {'patient': {'base': 'dummy', 'vars': ['doses']}},"
        "'script': [{'time': 0, 'do': 'apply', 'status': 'sick', 'stacks': 2, 'units': "
        "'p'}]," PATIENT);
    Scene *edited = open_field(
        "'vars': {'age': {'of': 'unit', 'start': 7}, 'doses': {'of': 'unit'}},"
        "'statuses': {'well': {}, 'sick': {'stacks': 3, 'on': [{'event': 'every', 'interval': 1,"
        "  'steps': [{'do': 'damage', 'amount': 10}]}]}},"
        "'types': {'patient': {'base': 'dummy', 'vars': ['age', 'doses']}}," PATIENT);
    scene_run(scene, 2.5);
    edit(scene, edited);
    scene_run(scene, 1);
    cr_assert(stacks_on(scene, "p", "sick") == 2 && stacks_on(scene, "p", "well") == 0);
    cr_assert(unit_var(scene, "p", "doses") == 4 && unit_var(scene, "p", "age") == 7);
    cr_assert_eq(hp_of(scene, "p"), 100 - 4 - 20);
}

Test(live_edits, a_status_that_is_taken_out_ends_and_a_delayed_step_takes_its_new_amount)
{
    Scene *scene = open_field(
        "'statuses': {'giant': {'modify': {'hp': {'times': 2}}}},"
        "'types': {'patient': {'base': 'dummy', 'statuses': ['giant'], 'on': [{'event': 'spawn',"
        "  'steps': [{'delay': 2, 'do': 'damage', 'amount': 1}]}]}}," PATIENT);
    Scene *edited =
        open_field("'types': {'patient': {'base': 'dummy', 'on': [{'event': 'spawn',"
                   "  'steps': [{'delay': 2, 'do': 'damage', 'amount': 30}]}]}}," PATIENT);
    scene_run(scene, 1);
    cr_assert_eq(hp_of(scene, "p"), 200);
    edit(scene, edited);
    scene_run(scene, 2);
    cr_assert_eq(hp_of(scene, "p"), 70);
}

Test(live_edits, a_new_rate_or_bound_counts_from_the_edit)
{
#define GROWING "'types': {'patient': {'base': 'dummy', 'vars': ['a', 'b', 'c']}}," PATIENT
    Scene *scene = open_field("'vars': {'a': {'of': 'unit', 'rate': 1}, 'b': {'of': 'unit',"
                              " 'rate': 5}, 'c': {'of': 'unit', 'rate': 5, 'max': 8}}," GROWING);
    Scene *edited = open_field("'vars': {'c': {'of': 'unit', 'rate': 5}, 'b': {'of': 'unit'},"
                               " 'a': {'of': 'unit', 'rate': 10}}," GROWING);
    scene_run(scene, 4);
    edit(scene, edited);
    scene_run(scene, 1);
    ASSERT_EQ(unit_var(scene, "p", "a"), 4 + 10);
    ASSERT_EQ(unit_var(scene, "p", "b"), 20);
    ASSERT_EQ(unit_var(scene, "p", "c"), 8 + 5);
}

Test(live_edits, a_teams_status_holds_for_those_that_it_now_affects)
{
#define AFFECTING(type)                                                                       \
    "'statuses': {'big': {'affects': {'type': '" type "'}, 'modify': {'hp': {'times': 2}}}}," \
    "'types': {'patient': {'base': 'dummy'}},"                                                \
    "'script': [{'do': 'apply', 'status': 'big', 'team': 'blue'}]," PATIENT
    Scene *scene = open_field(AFFECTING("hero"));
    scene_run(scene, 1);
    edit(scene, open_field(AFFECTING("patient")));
    ASSERT_EQ(hp_of(scene, "p"), 200);
    edit(scene, open_field(AFFECTING("hero")));
    ASSERT_EQ(hp_of(scene, "p"), 100);
}
