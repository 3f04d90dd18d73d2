/* Maps from other projects. */
#include "loading.h"

#include "common/integer.h"

#include <glob.h>

static size_t count_walls(const Scenario *scenario)
{
    size_t count = 0;
    for (const char *letter = grid_of(scenario); *letter; letter++) {
        count += *letter == '#';
    }
    return count;
}

Test(tiled_projects, real_maps_have_the_walls_that_their_files_mark)
{
    /* Counted by a separate script: tiles that are not zero, or cells under "collision" boxes. */
    static const struct {
        const char *path;
        int width, height;
        size_t walls;
    } maps[] = {{"themanaworld/maps/001-1.tmx", 140, 140, 14864},
                {"themanaworld/maps/018-2.tmx", 146, 70, 9096},
                {"themanaworld/maps/029-4.tmx", 100, 100, 8871},
                {"tuxemon/maps/buddha_mountain.tmx", 100, 100, 789},
                {"tuxemon/maps/healing_center.tmx", 13, 11, 28},
                {"tuxemon/maps/professor_lab.tmx", 13, 18, 48},
                {"tuxemon/maps/rubberduck_route_01.tmx", 46, 53, 1421},
                {"workadventure/office.tmj", 31, 21, 285}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const Scenario *scenario =
            LOAD("{'map': {'file': '%s/%s'}, " ONE_TEAM "}", data_path("tiled"), maps[i].path);
        const SimDefs *defs = scenario_defs(scenario);
        cr_expect(defs->map.width == maps[i].width && defs->map.height == maps[i].height);
        cr_expect_eq(count_walls(scenario), maps[i].walls, "%s", maps[i].path);
        cr_expect(defs->route_count == 1 && !defs->placement_count && !defs->rules.spawner_count);
        cr_expect_null(strstr(warnings_of(scenario), "no collision"));
    }
}

Test(tiled_projects, lines_between_tiles_leave_the_lanes_open)
{
    const Scenario *scenario = LOAD("{'map': {'file': '%s', 'cells_per_tile': 3}, " ONE_TEAM "}",
                                    data_path("tiled/tuxemon/maps/buddha_mountain.tmx"));
    /* Lines run down the left edges of the tiles 28 to 32 of row 60. */
    const int row = 60 * 3 + 1, stride = 100 * 3 + 1;
    EXPECT_TEXT(quoted("%.13s", grid_of(scenario) + row * stride + 28 * 3), "#..#..#..#..#");
    EXPECT_TEXT(warnings_of(scenario), "");
}

/* The format samples mark no collision, so rules make a picture of their tiles and objects. */
static const Scenario *picture_of(const char *path)
{
    return LOAD("{'map': {'file': '%s', 'collision': [{'class': ''},"
                "{'tileset': 'tile_set_image', 'tile': 9, 'as': '_'},"
                "{'tileset': 'tile_set_image', 'tile': 28, 'as': 'o'},"
                "{'tileset': 'tilesheet', 'tile': 16, 'as': '_'},"
                "{'tileset': 'tilesheet', 'tile': 34, 'as': 'o'}]}, " ONE_TEAM "}",
                path);
}

static glob_t find_data(const char *pattern)
{
    glob_t found;
    cr_assert_eq(glob(quoted("%s/%s", data_path("tiled"), pattern), GLOB_BRACE, NULL, &found), 0);
    return found;
}

Test(tiled_projects, tmx_and_json_twins_agree)
{
    glob_t folders = find_data("pytiled_parser/*_tests/*");
    size_t with_pictures = 0;
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *tmx = quoted("%s/map.tmx", folders.gl_pathv[i]);
        const char *json = quoted("%s/map.json", folders.gl_pathv[i]);
        if (strstr(tmx, "hexagonal")) {
            EXPECT_PART(refusal(tmx), "hexagonal maps are not supported");
            EXPECT_PART(refusal(json), "hexagonal maps are not supported");
            continue;
        }
        const char *picture = grid_of(picture_of(tmx));
        cr_expect_str_eq(picture, grid_of(picture_of(json)), "%s", tmx);
        with_pictures += strchr(picture, '#') != NULL;
    }
    cr_expect_geq(with_pictures, 8);
    globfree(&folders);
}

Test(tiled_projects, one_map_in_every_encoding_agrees_and_every_sample_loads)
{
    glob_t same =
        find_data("rs-tiled/tiled_{csv,base64,base64_{external,gzip,zlib,zstandard}}.tmx");
    const char *picture = grid_of(picture_of(same.gl_pathv[0]));
    cr_expect(same.gl_pathc == 6 && strchr(picture, '_') && strchr(picture, 'o'));
    for (size_t i = 1; i < same.gl_pathc; i++) {
        cr_expect(!strcmp(picture, grid_of(picture_of(same.gl_pathv[i]))), "%s", same.gl_pathv[i]);
    }
    globfree(&same);

    glob_t all = find_data("rs-tiled/{,*/}*.tmx");
    for (size_t i = 0; i < all.gl_pathc; i++) {
        EXPECT_PART(warnings_of(load(all.gl_pathv[i])), "no collision found");
    }
    globfree(&all);
}
