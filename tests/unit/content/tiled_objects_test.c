/* Objects: the cells that they close, and the routes, spawners and units that they stand for. */
#include "tmx.h"

#include "common/integer.h"

Test(tiled_objects, each_shape_closes_the_cells_whose_centres_it_covers)
{
    static const char *const cases[][2] = {
        {"x='10' y='0' width='20' height='20'>", ".##. .##. .... "},
        {"x='6' y='-50' width='99' height='64'>", ".### .... .... "},
        {"x='0' y='11' width='30' height='2'>", ".... ###. .... "},
        {"x='30' y='0' width='30' height='10' rotation='90'>", "..#. ..#. ..#. "},
        {"x='0' y='2' width='40' height='26'><ellipse/>", ".##. #### .##. "},
        {"x='2' y='2' width='36' height='26'><capsule/>", ".##. #### .##. "},
        {"x='10' y='0'><polygon points='0,0 32,0 0,32'/>", ".### .##. .#.. "},
        {"x='0' y='0'><polygon points='1,1 19,1 19,3'/>", "##.. .... .... "},
        {"x='5' y='5'><polyline points='0,0 20,20 30,20'/>", "#... .#.. ..## "},
        {"gid='1' x='10' y='20' width='20' height='10'>", ".... .##. .... "},
        {"x='10' y='0' height='20'>", ".... .... .... "},
        {"x='5' y='5'><point/>", ".... .... .... "},
        {"x='0' y='0' width='30' height='30'><text>note</text>", ".... .... .... "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Scenario *map =
            LOAD_MAP(TMX(OBJECT_LAYER("Collisions", "<object %s</object>")), cases[i][0]);
        EXPECT_TEXT(grid_of(map), cases[i][1]);
    }
}

Test(tiled_objects, a_line_between_cells_closes_none_and_says_so)
{
    const Scenario *map = LOAD_MAP(TMX(OBJECT_LAYER(
        "collision", "<object x='10' y='0'><polyline points='0,0 0,20 30,20'/></object>")));
    EXPECT_GRID(map, ".... .... ....");
    EXPECT_PART(warnings_of(map), "a.tmx:2: layers[0].objects[0]: a line along the edges of cells");
}

Test(tiled_objects, class_or_property_marks_an_object_in_any_layer)
{
    EXPECT_GRID(LOAD_MAP(TMX("<objectgroup name='things' offsety='10'>"
                             "<object type='Collision' x='0' width='10' height='10'/>"
                             "<object class='collision' x='10' width='10' height='10'/>"
                             "<object type='event' x='20' width='10' height='10'/>"
                             "<object x='30' width='10' height='10'>" PROPERTIES(
                                 PROPERTY("collides", "true")) "</object></objectgroup>")),
                ".... ##.# ....");
}

Test(tiled_objects, an_isometric_map_measures_them_in_tile_heights)
{
    EXPECT_GRID(LOAD_MAP("<map orientation='isometric' width='4' height='3' tilewidth='64' "
                         "tileheight='32'>" OBJECT_LAYER(
                             "collision",
                             "<object x='32' y='0' width='64' height='32'/>"
                             "<object gid='1' x='128' y='96' width='64' height='90'/>") "</map>"),
                ".##. .... ...#");
}

Test(tiled_objects, a_template_gives_class_shape_and_tile)
{
    PUT("t/wall.tx", "<template><object type='collision' width='20' height='10'/></template>");
    PUT("t/rocks.tsx", "<tileset objectalignment='topleft'><tile id='4'>" PROPERTIES(
                           PROPERTY("collides", "true")) "</tile></tileset>");
    PUT("t/rock.tj", "{'type': 'template', 'tileset': {'firstgid': 3, 'source': 'rocks.tsx'},"
                     "'object': {'gid': 7, 'width': 10, 'height': 10}}");
    EXPECT_GRID(LOAD_MAP(TMX(OBJECT_LAYER("a", "<object template='t/wall.tx' x='0' y='0'/>"
                                               "<object template='t/wall.tx' y='10' width='30'/>"
                                               "<object template='t/wall.tx' y='20' type='door'/>"
                                               "<object template='t/rock.tj' x='30' y='20'/>"))),
                "##.. ###. ...#");
}

Test(tiled_objects, a_cycle_of_templates_is_refused)
{
    PUT("loop.tx", "<template>\n<object template='loop.tx'/></template>");
    EXPECT_TEXT(MAP_REFUSAL(TMX(OBJECT_LAYER("a", "<object template='loop.tx'/>"))),
                "loop.tx:2: object.template: a template cannot use a template");
    EXPECT_PART(MAP_REFUSAL(TMX(OBJECT_LAYER("a", "<object template='a.tmx'/>"))),
                "a.tmx is not a Tiled template");
}

Test(tiled_objects, a_small_file_cannot_ask_for_endless_work)
{
    ByteWriter points = {0};
    for (int i = 0; i < 10000; i++) {
        write_format(&points, "%d,%d ", i, i % 2 * 4096);
    }
    EXPECT_PART(
        MAP_REFUSAL("<map width='9' height='4096' tilewidth='1' tileheight='1'>" OBJECT_LAYER(
                        "collision", "<object><polygon points='%s'/></object>") "</map>",
                    points.data),
        "too intricate");
    writer_free(&points);
}

#define OF_RED(type) PROPERTY("type", type) PROPERTY("team", "red")
static const char MARKED[] = TMX(
    "<objectgroup name='collision'>"
    "<object type='spawner' name='gate' x='5' y='5'><properties>"
    "<property name='type' value='creep'/><property name='team' value='red'/>"
    "<property name='interval' value='0.5'/><property name='route' type='object' value='7'/>"
    "</properties></object>"
    "<object id='7' class='Route' name='lane' x='5' y='5'><polyline points='0,0 30,0'/></object>"
    "<object type='unit' name='squad' x='0' y='10' width='20' height='20'><properties>"
    "<property name='type' value='soldier'/><property name='team' value='red'/>"
    "<property name='count' value='3'/></properties></object>\n"
    "<object template='boss.tx' x='20' y='10'><properties>"
    "<property name='type' value='knight'/><property name='loot' value='gold'/>"
    "</properties></object></objectgroup>"
    "<objectgroup name='routes'>"
    "<object name='sketch'><polyline points='0,0 9,9'/></object></objectgroup>");
#define BOSS                                                                        \
    "<template><object type='unit' name='boss' width='10' height='10'>" PROPERTIES( \
        OF_RED("dummy") PROPERTY("route", "")) "</object></template>"

Test(tiled_objects, marked_ones_become_routes_spawners_and_units)
{
    PUT("a.tmx", "%s", MARKED);
    PUT("boss.tx", BOSS);
    const char *path = PUT("game.json", ON_MAP("", "'script': [{'do': 'hold', 'units': 'boss'}]"));
    const Scenario *scenario = load(path);
    const SimDefs *defs = scenario_defs(scenario);
    EXPECT_GRID(scenario, ".... .... ....");

    cr_assert_eq(defs->route_count, 2, "the unmarked polyline is no route");
    EXPECT_TEXT(defs->routes[1].name, "lane");
    cr_expect(vec2_equal(defs->routes[1].points[1], vec2(3.5f, 0.5f)));
    cr_assert_eq(defs->rules.spawner_count, 1);
    cr_expect(defs->rules.spawners[0].spawn.route == 1 && defs->rules.spawners[0].interval == 15);

    cr_assert_eq(defs->placement_count, 2);
    const SimPlacement *squad = &defs->placements[0], *boss = &defs->placements[1];
    cr_expect(squad->count == 3 && vec2_equal(squad->spawn.at, vec2(0, 1)));
    cr_expect(vec2_equal(squad->area, vec2(2, 2)) && vec2_equal(boss->spawn.at, vec2(2.5f, 1.5f)));
    EXPECT_TEXT(defs->types[boss->spawn.type].name, "knight");
    EXPECT_TEXT(warnings_of(scenario), "a.tmx:3: units[1].loot: unknown key");

    ScenarioOptions slower = {.overrides = (const char *[]){"spawners.gate.interval=2"},
                              .override_count = 1};
    cr_expect_eq(scenario_defs(load_with(path, slower))->rules.spawners[0].interval, 60);
    cr_expect_eq(scenario_defs(LOAD(ON_MAP("'objects': false", "")))->placement_count, 0);
}

Test(tiled_objects, a_mistake_in_a_marked_one_points_into_the_map)
{
    static const char *const cases[][2] = {
        {"type='unit'>" PROPERTIES(OF_RED("solider")),
         "units[0].type: unknown type 'solider'; did"},
        {"type='unit'>" PROPERTIES(PROPERTY("type", "dummy")), "units[0]: 'team' is missing"},
        {"type='unit' x='99'>" PROPERTIES(OF_RED("dummy")), "units[0].at: (9.9, 0) is outside"},
        {"type='route'>", "layers[0].objects[0]: a route must be a polyline or a polygon"},
        {"type='route' name='r'><polygon points='1,1 2,2'/>", "routes.r: duplicate route 'r'"},
        {"type='route'><polyline points='1,1 2'/>",
         "layers[0].objects[0].polyline: expected points"},
        {"type='unit'>" PROPERTIES("<property name='route' type='object' value='3'/>"),
         "units[0].route: object #3 is not a route"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PUT("a.tmx", TMX(OBJECT_LAYER("a", "<object %s</object>")), cases[i][0]);
        EXPECT_PART(REFUSAL(ON_MAP("", "'routes': {'r': [[1, 1]]}")),
                    quoted("a.tmx:2: %s", cases[i][1]));
    }
}

Test(tiled_objects, on_an_isometric_map_one_turns_on_the_screen)
{
    /* A quarter turn takes a step along x, (32, 16) on the screen, to (-16, 32): 0.75, 1.25. */
    PUT("a.tmx", "<map orientation='isometric' width='5' height='5' tilewidth='64' tileheight='32'>"
                 "<objectgroup><object type='route' x='48' y='16' rotation='90'>"
                 "<polyline points='0,0 64,0'/></object></objectgroup></map>");
    const SimRoute *route = &scenario_defs(LOAD(ON_MAP("", "")))->routes[1];
    cr_expect(vec2_equal(route->points[0], vec2(1.5f, 0.5f)));
    cr_expect(vec2_equal(route->points[1], vec2(3, 3)));
}

Test(tiled_objects, a_tile_closes_what_its_picture_covers)
{
    static const char *const cases[][3] = {
        {"><tileoffset x='-10' y='10'/>", "width='20' height='20'", ".... ##.. ##.."},
        {"><tileoffset x='-20' y='20'/>", "width='10' height='10'", ".... .... #..."},
        {">", "", ".##. .##. ...."},
        {"><tile id='0'><image width='30' height='10'/></tile>", "", ".... .### ...."},
        {"><tile id='0' width='10'><image width='30' height='10'/></tile>", "", ".... .#.. ...."},
        {"fillmode='preserve-aspect-fit'>", "width='30' height='10'", ".... ..#. ...."}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Scenario *map = LOAD_MAP(
            TMX("<tileset firstgid='1' tilewidth='20' tileheight='20' %s</tileset>" OBJECT_LAYER(
                "collision", "<object gid='1' x='10' y='20' %s/>")),
            cases[i][0], cases[i][1]);
        EXPECT_TEXT(grid_of(map), quoted("%s ", cases[i][2]));
    }
}

Test(tiled_objects, thin_fences_warn_until_a_tile_has_cells_for_their_lane)
{
    PUT("a.tmx", TMX(OBJECT_LAYER("collision", "<object y='11' width='40' height='1'/>"
                                               "<object y='28' width='40' height='1'/>")));
    const Scenario *coarse = LOAD(ON_MAP("", ""));
    EXPECT_GRID(coarse, ".... #### ####");
    EXPECT_PART(warnings_of(coarse), "a.tmx:2: layers[0].objects[0]: this is much thinner");
    EXPECT_TEXT(warnings_of(LOAD(ON_MAP("'cells_per_tile': 1", ""))), "");
    EXPECT_GRID(LOAD(ON_MAP("'cells_per_tile': 2", "")),
                "........ ........ ######## ........ ........ ########");
}

Test(tiled_objects, cells_per_tile_scales_tiles_lines_and_units_alike)
{
    PUT("a.tmx", TMX(CSV_LAYER("collision", "0,0,0,1, 0,0,0,0, 0,0,0,0") OBJECT_LAYER("a", "%s%s")),
        "<object type='collision-line' x='10'><polyline points='0,0 0,20 20,20'/></object>",
        "<object type='unit' x='5' y='25'>" PROPERTIES(OF_RED("dummy")) "</object>");
    const Scenario *scenario = LOAD(ON_MAP("'cells_per_tile': 2", ""));
    EXPECT_GRID(scenario, "..#...## ..#...## ..#..... ..#..... ..####.. ........");
    EXPECT_TEXT(warnings_of(scenario), "");
    cr_expect(vec2_equal(scenario_defs(scenario)->placements[0].spawn.at, vec2(1, 5)));

    PUT("a.tmx", "<map width='300' height='2' tilewidth='8' tileheight='8'/>");
    EXPECT_PART(REFUSAL(ON_MAP("'cells_per_tile': 16", "")), "300 by 2 tiles of 16 cells a side");
}

Test(tiled_objects, a_rule_takes_wildcards_and_the_name_of_an_object)
{
    PUT("a.tmx", TMX("%s%s" OBJECT_LAYER("old pond", "%s")),
        OBJECT_LAYER("Walls 1", "<object width='10' height='10'/>"),
        OBJECT_LAYER("Firewalls", "<object x='10' width='10' height='10'/>"),
        "<object name='Pond, old pond' y='10' width='10' height='10'/>"
        "<object name='pond side' x='10' y='10' width='10' height='10'/>");
    EXPECT_GRID(LOAD(ON_MAP("'collision': [{'layer': 'wall*'}, {'name': '*pond', 'as': '_'}]", "")),
                "#... _... ....");
    EXPECT_PART(REFUSAL(ON_MAP("'collision': [{'layer': 'x*'}]", "")), "unknown layer 'x*'");
}
