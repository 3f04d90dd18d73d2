/* The properties of marked objects, in each form that Tiled writes. */
#include "tmx.h"

#define RED_CREEP PROPERTY("type", "creep") PROPERTY("team", "red")
#define SPAWNER_XML                                                                         \
    TMX(OBJECT_LAYER("collision", "<object type='spawner'>" PROPERTIES(RED_CREEP "%s") "</" \
                                                                                       "object>"))
#define SPAWNER_JSON                                                                         \
    TMJ("'layers': [{'type': 'objectgroup', 'objects': [{'type': 'spawner', 'properties': [" \
        "{'name': 'type', 'value': 'creep'}, {'name': 'team', 'value': 'red'}, %s]}]}]")

Test(tiled_properties, a_blank_one_hides_the_one_in_the_template)
{
    PUT("guard.tx", "<template><object type='unit'><properties>%s</properties></object></template>",
        RED_CREEP PROPERTY("route", "beat"));
    PUT("a.tmx",
        TMX(OBJECT_LAYER("collision", "<object template='guard.tx'/>"
                                      "<object template='guard.tx'>%s</object>")),
        PROPERTIES(PROPERTY("route", "")));
    const SimDefs *defs = scenario_defs(LOAD(ON_MAP("", "'routes': {'beat': [[1, 1]]}")));
    cr_expect(defs->placements[0].spawn.route == 1 && defs->placements[1].spawn.route == 0);
}

static bool has_the_goal(void)
{
    const SimDefs *defs = scenario_defs(LOAD(ON_MAP("", "")));
    return defs->route_count == 2 && vec2_equal(defs->routes[1].points[0], vec2(3.5f, 2));
}

Test(tiled_properties, a_list_is_an_array_in_either_format)
{
    PUT("a.tmx", SPAWNER_JSON, "{'name': 'goal', 'value': [3.5, 2]}");
    cr_expect(has_the_goal());
    PUT("a.tmx", SPAWNER_JSON,
        "{'name': 'goal', 'type': 'list', 'value': [{'type': 'float', 'value': 3.5}, {'value': "
        "2}]}");
    cr_expect(has_the_goal());
    PUT("a.tmx", SPAWNER_XML,
        "<property name='goal' type='list'>\n<item type='float' value='3.5'/>\n"
        "<item type='int' value='2'/>\n</property>");
    cr_expect(has_the_goal());
}

Test(tiled_properties, no_form_is_dropped_in_silence)
{
    PUT("a.tmx", SPAWNER_XML,
        "<property name='story'>two\nlines</property>"
        "<property name='loot' type='class'>" PROPERTIES(PROPERTY("gold", "3")) "</property>");
    const char *warnings = warnings_of(LOAD(ON_MAP("", "")));
    EXPECT_PART(warnings, "spawners[0].story: unknown key");
    EXPECT_PART(warnings, "spawners[0].loot: unknown key");
}
