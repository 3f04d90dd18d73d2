/* A recording of a match that uses the rule language. */
#include "muster_replay.h"

#include "store/recorder.h"
#include "store/review.h"
#include "support/files.h"
#include "support/scene.h"

#include <criterion/criterion.h>

static const char *record(SimUnitId *mage)
{
    Scene *scene =
        scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'a'}],"
                   " 'vars': {'wood': {'of': 'team', 'rate': 1}, 'mana': {'of': 'unit'}},"
                   " 'statuses': {'chill': {'duration': 4}},"
                   " 'types': {'mage': {'base': 'dummy', 'vars': {'mana': 7}}},"
                   " 'units': [{'name': 'mage', 'type': 'mage', 'team': 'a', 'at': [5, 5]}],"
                   " 'script': [{'time': 8, 'do': 'apply', 'status': 'chill', 'units': 'mage'}]}");
    *mage = scene_unit(scene, "mage").id;
    Error err;
    const char *path = temp_path("rules.replay");
    Recorder *recorder = recorder_create(path, scene->scenario, scene->world, &err);
    SimCommand say = sim_command(SIM_COMMAND_SAY);
    say.text = "brr";
    for (uint32_t tick = 1; tick <= 600; tick++) {
        sim_world_tick(scene->world, &say, tick == 250, NULL);
        cr_assert(recorder_tick(recorder, scene->world, &say, tick == 250, &err), "%s", err.text);
    }
    cr_assert(recorder_close(recorder, scene->world, &err), "%s", err.text);
    scene_close(scene);
    return path;
}

Test(rules, a_replay_verifies_and_shows_vars_and_statuses_wherever_it_is_sought)
{
    SimUnitId mage;
    const char *path = record(&mage);
    FILE *file = fopen(path, "rb");
    Review review;
    Error err;
    cr_assert(replay_verify(file, NULL, &review, &err) && !review.differs);
    fclose(file);

    MusterClient *client = muster_replay_open(path);
    static const int32_t TICKS[] = {555, 45, 285};
    for (size_t i = 0; i < 3; i++) {
        muster_replay_seek(client, TICKS[i]);
        muster_update(client, 0);
        MusterDetails details = {.size = sizeof details};
        cr_assert(muster_details(client, mage, &details) && details.vars[0].amount == 7);
        cr_assert_eq(details.effect_count, TICKS[i] == 285);
        cr_assert(muster_team_details(client, 0, 0, &details) && details.var_count == 1);
        cr_assert_eq(details.vars[0].amount, TICKS[i] / 30);
    }
    MusterMatch match = {.size = sizeof match};
    cr_assert(muster_match(client, &match));
    cr_assert_str_eq(match.said, "brr");
    muster_close(client);
}
