/* The documentation's examples do what it says of them. */
#include "fight.h"

#include "sim/standing.h"
#include "support/files.h"

#include <cjson/cJSON.h>

static Scene *open_without_warnings(const char *text)
{
    Scene *scene = scene_open("%s", text);
    size_t count;
    const char *const *warnings = scenario_warnings(scene->scenario, &count);
    cr_assert_eq(count, 0, "%s", count ? warnings[0] : "");
    return scene;
}

static Scene *open_example(const char *path)
{
    char *text = read_whole_file(path, NULL);
    Scene *scene = open_without_warnings(text);
    free(text);
    return scene;
}

#define DOCS MUSTER_SOURCE_DIR "/docs/"

Test(examples, the_kiting_archer_wins_unhurt)
{
    Scene *s = open_example(DOCS "examples/kiting-archer.json");
    RUN_UNTIL(s, 1, is_in(s, "ranger", "kite"));
    RUN_UNTIL(s, 30, sim_result(s->world).over);
    ASSERT_EQ(hp_of(s, "ranger"), 100);
    ASSERT_EQ(sim_result(s->world).winners, 1);
}

Test(examples, the_coward_flees_is_healed_and_comes_back_to_win)
{
    Scene *s = open_example(DOCS "examples/coward.json");
    RUN_UNTIL(s, 10, is_in(s, "coward", "flee"));
    ASSERT_EQ(hp_of(s, "coward"), 30);
    RUN_UNTIL(s, 12, is_in(s, "coward", "return"));
    ASSERT_EQ(hp_of(s, "coward"), 100);
    cr_assert_leq(distance_between(s, "coward", "medic"), 2.2);
    SimUnitId coward = id_of(s, "coward");
    ASSERT_EQ(event_tick(s, SIM_EVENT_HEAL, coward, 1) - event_tick(s, SIM_EVENT_HEAL, coward, 0),
              15);
    RUN_UNTIL(s, 15, sim_result(s->world).over);
    ASSERT_EQ(sim_result(s->world).winners, 1);
}

Test(examples, the_boss_summons_only_in_its_second_phase_and_again_when_it_has_too_few)
{
    Scene *s = open_example(DOCS "examples/boss.json");
    size_t placed = scene_count_events(s, SIM_EVENT_SPAWN, 0);
    RUN_UNTIL(s, 40, hp_of(s, "lich") <= 1000);
    RUN_WHILE(s, 1, is_in(s, "lich", "roar"));
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SPAWN, 0), placed);
    scene_tick(s);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SPAWN, 0), placed + 3);
    RUN_WHILE(s, 4, is_in(s, "lich", "rage"));
    RUN_UNTIL(s, 10, scene_count_events(s, SIM_EVENT_SPAWN, 0) == placed + 6);
    RUN_UNTIL(s, 90, sim_result(s->world).over);
}

/* A page's examples are pieces of one scenario: each adds to it, or replaces what has its name. */
static void merge(cJSON *scenario, const cJSON *piece, int depth)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, piece) {
        cJSON *old = cJSON_GetObjectItemCaseSensitive(scenario, member->string);
        if (depth > 0 && cJSON_IsObject(old)) {
            merge(old, member, depth - 1);
        } else {
            cJSON_DeleteItemFromObjectCaseSensitive(scenario, member->string);
            cJSON_AddItemToObject(scenario, member->string, cJSON_Duplicate(member, true));
        }
    }
}

static void add_piece(cJSON *scenario, const char *text)
{
    cJSON *piece = cJSON_Parse(text);
    cr_assert_not_null(piece, "this is not JSON: %.200s", text);
    merge(scenario, piece, 1);
    cJSON_Delete(piece);
}

/* The scenario of a page's first `count` examples, followed by `ending`. NULL if it has fewer. */
static Scene *open_page(const char *path, int count, const char *ending)
{
    static const char fence[] = "```json\n";
    cJSON *scenario = cJSON_CreateObject();
    char *page = read_whole_file(path, NULL);
    for (const char *at = page; count > 0 && (at = strstr(at, fence)); count--) {
        at += strlen(fence);
        add_piece(scenario, at);
    }
    add_piece(scenario, ending);
    char *text = cJSON_PrintUnformatted(scenario);
    Scene *scene = count == 0 ? open_without_warnings(text) : NULL;
    free(text);
    free(page);
    cJSON_Delete(scenario);
    return scene;
}

Test(examples, the_references_deer_grazes_and_bolts_from_its_champion)
{
    static const char field[] =
        "{\"map\":{\"size\":[200,40]},\"teams\":[{\"name\":\"blue\"},{\"name\":\"red\"}],\"units\":"
        "["
        "{\"name\":\"deer\",\"type\":\"deer\",\"team\":\"red\",\"at\":[150,20]},"
        "{\"name\":\"champion\",\"type\":\"champion\",\"team\":\"blue\",\"at\":[5,20]}]}";
    Scene *s = open_page(DOCS "brains.md", 2, field);
    cr_assert_not_null(s);
    RUN_UNTIL(s, 20, is_in(s, "deer", "amble"));
    RUN_WHILE(s, 5, vec2_distance(place_of(s, "deer"), vec2(150, 20)) <= 4);
    RUN_UNTIL(s, 30, is_in(s, "deer", "bolt"));
    ASSERT_NEAR(distance_between(s, "deer", "champion"), 6.9, 0.4);
    RUN_WHILE(s, 3, hp_of(s, "deer") == 100);
    cr_assert_null(open_page(DOCS "brains.md", 3, field), "an example is not tested");
}
