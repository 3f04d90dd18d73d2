/* What a change of type does to a unit's hooks and statuses. */
#include "field.h"

#define ONE(type) "'units': [{'name': 'u', 'type': '" type "', 'team': 'blue', 'at': [5, 5]}]"

Test(morphs, the_new_types_first_interval_counts_from_the_morph)
{
    Scene *scene =
        open_field("'types': {'seed': {'base': 'dummy', 'on': [{'event': 'every', 'interval': 2,"
                   "    'steps': [{'do': 'morph', 'type': 'sapling'}]}]},"
                   "  'sapling': {'base': 'dummy', 'on': [{'event': 'every', 'interval': 3,"
                   "    'steps': [{'do': 'morph', 'type': 'dummy'}]}]}}," ONE("seed"));
    scene_run(scene, 6);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_MORPH), "60 150");
}

Test(morphs, an_inherited_once_stays_spent_and_the_new_types_own_does_not)
{
    Scene *scene = open_field(
        "'types': {'angry': {'base': 'boss'},"
        "  'boss': {'base': 'dummy', 'on': [{'event': 'hit', 'once': true,"
        "    'steps': [{'do': 'say', 'text': 'a'}, {'do': 'morph', 'type': 'angry'}]}]},"
        "  'last': {'base': 'angry', 'on': [{'event': 'hit', 'once': true,"
        "    'steps': [{'do': 'say', 'text': 'b'}]}]}},"
        "'on': [{'event': 'every', 'interval': 1,"
        "  'steps': [{'do': 'damage', 'units': 'u', 'amount': 1}]}],"
        "'script': [{'time': 2.5, 'do': 'morph', 'units': 'u', 'type': 'last'}]," ONE("boss"));
    scene_run(scene, 1.5);
    save_and_load(scene);
    scene_run(scene, 3);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SAY), "30 90");
}

Test(morphs, a_status_that_both_types_list_gains_no_stack)
{
    Scene *scene =
        open_field("'statuses': {'tough': {'stacks': 5}, 'swift': {}},"
                   "'types': {'cub': {'base': 'dummy', 'statuses': ['tough']},"
                   "  'bear': {'base': 'dummy', 'statuses': ['tough', 'swift']}},"
                   "'script': [{'do': 'morph', 'units': 'u', 'type': 'bear'}]," ONE("cub"));
    scene_tick(scene);
    cr_assert(stacks_on(scene, "u", "tough") == 1 && stacks_on(scene, "u", "swift") == 1);
}
