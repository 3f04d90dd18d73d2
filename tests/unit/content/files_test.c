/* Where files may come from, and bundles of them. */
#include "loading.h"

#include "common/integer.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

Test(files, a_map_is_found_from_the_scenario_in_any_spelling)
{
    const char *map = PUT("my game/地図 1/a b.map", SMALL_MAP);
    const char *spellings[] = {"../地図 1/a b.map", "..\\\\地図 1\\\\a b.map", map};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *path = PUT("my game/levels/one.json", USING_MAP, spellings[i]);
        const Scenario *scenario = load(path);
        EXPECT_GRID(scenario, ".#. #.#");
        size_t count;
        const char *const *files = scenario_files(scenario, &count);
        cr_assert_eq(count, 2);
        EXPECT_TEXT(files[0], path);
        cr_expect_eq(access(files[1], R_OK), 0);
    }
}

Test(files, a_bare_map_is_not_a_scenario_unless_asked_for)
{
    EXPECT_PART(refusal_with(PUT("a.map", SMALL_MAP), (ScenarioOptions){0}),
                "a.map: this is a map, not a scenario");
}

Test(files, one_of_no_known_format_says_so)
{
    EXPECT_PART(refusal(PUT("a.txt", "..##\n....")), "a.txt:1: this is not JSON, Tiled");
    EXPECT_PART(refusal(PUT("a.json", "\n")), "a.json:1: the file is empty");
}

Test(files, a_folder_or_a_huge_file_is_not_read, .timeout = 60)
{
    cr_assert_eq(truncate(PUT("huge.map", "type"), (64 << 20) + 1), 0);
    EXPECT_PART(REFUSAL(USING_MAP, "."), "is a folder");
    EXPECT_PART(REFUSAL(USING_MAP, "huge.map"),
                "too large: 67108865 bytes, and the limit is 64 MiB");
}

Test(files, nothing_outside_the_folder_is_read_or_shown_to_exist)
{
    const char *secret = PUT("levels-secret/a.map", SMALL_MAP);
    PUT("levels/maps/a.map", SMALL_MAP);
    PUT("levels/a.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'>"
                        "<tileset firstgid='1' source='../levels-secret/a.map'/></map>");
    const ScenarioOptions options = {.folder = temp_path("levels")};

    PUT("levels/game.json", USING_MAP, "maps/../maps/a.map");
    EXPECT_GRID(load_with("game.json", options), ".#. #.#");
    const char *ways_out[] = {secret, "../levels-secret/a.map", "a.tmx", "../gone.map"};
    for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
        PUT("levels/game.json", USING_MAP, ways_out[i]);
        EXPECT_PART(refusal_with("game.json", options), "no such file inside the scenario folder");
    }
    EXPECT_PART(refusal_with(PUT("game.json", "{" FIELD "}"), options),
                "inside the scenario folder");
    EXPECT_PART(refusal_with("../game.json", options), "inside the scenario folder");
}

static ByteWriter bundle_of_three_files(void)
{
    PUT("sets/a.tsx", "<tileset><tile id='1' class='collision'/></tileset>");
    PUT("maps/a.tmx", "<map width='2' height='1' tilewidth='1' tileheight='1'>"
                      "<tileset firstgid='1' source='../sets/a.tsx'/>"
                      "<layer name='a'><data encoding='csv'>1,2</data></layer></map>");
    ScenarioOptions options = {.overrides = (const char *[]){"types.dummy.hp=3"},
                               .override_count = 1,
                               .seed = &(uint64_t){UINT64_MAX}};
    ByteWriter bundle = {0};
    scenario_write_bundle(load_with(PUT("game.json", USING_MAP, "maps/a.tmx"), options), &bundle);
    return bundle;
}

Test(bundle, needs_no_file_and_keeps_the_options)
{
    ByteWriter bundle = bundle_of_three_files(), again = {0};
    cr_assert(!remove(temp_path("sets/a.tsx")) && !remove(temp_path("maps/a.tmx")));
    write_u8(&bundle, 42);
    ByteReader in = reader_over(bundle.data, bundle.size);
    Error err;
    Scenario *scenario = scenario_read_bundle(&in, &err);
    cr_assert_not_null(scenario, "%s", err.text);
    cr_expect_eq(read_u8(&in), 42);
    EXPECT_GRID(scenario, ".#");
    EXPECT_TEXT(scenario_name(scenario), "game");
    cr_expect(type_named(scenario, "dummy")->hp == 3 &&
              scenario_defs(scenario)->seed == UINT64_MAX);
    scenario_write_bundle(scenario, &again);
    cr_expect(again.size == bundle.size - 1 && !memcmp(again.data, bundle.data, again.size));
    scenario_free(scenario);
    writer_free(&bundle);
    writer_free(&again);
}

Test(bundle, one_cut_short_or_from_a_later_release_is_refused)
{
    ByteWriter bundle = bundle_of_three_files();
    Error err;
    for (size_t size = 0; size < bundle.size; size += 1 + size / 4) {
        ByteReader in = reader_over(bundle.data, size);
        cr_assert_null(scenario_read_bundle(&in, &err));
        EXPECT_PART(err.text, "damaged");
    }
    bundle.data[0]++;
    ByteReader in = reader_over(bundle.data, bundle.size);
    cr_assert_null(scenario_read_bundle(&in, &err));
    EXPECT_PART(err.text, "newer release");
    writer_free(&bundle);
}

/* Loads a good scenario and a bad one in turn. Returns NULL if each came out as it should. */
static void *load_repeatedly(void *texts)
{
    for (int i = 0; i < 20; i++) {
        Error err = {""};
        Scenario *scenario = scenario_parse(((const char **)texts)[i % 2], &err);
        bool right = i % 2 ? !scenario && strstr(err.text, "scenario:2: fgo: ") : scenario != NULL;
        scenario_free(scenario);
        if (!right) {
            return texts;
        }
    }
    return NULL;
}

Test(files, several_threads_load_at_once)
{
    const char *texts[] = {quoted("{" FIELD "}"), quoted("{" FIELD ",\n'fgo': true}")};
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        cr_assert_eq(pthread_create(&threads[i], NULL, load_repeatedly, texts), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *failure;
        cr_expect(pthread_join(threads[i], &failure) == 0 && !failure);
    }
}
