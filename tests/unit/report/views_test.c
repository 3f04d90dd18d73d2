/* The trace and the picture, of real worlds. */
#include "report/picture.h"
#include "report/summary.h"
#include "report/trace.h"
#include "support/files.h"
#include "support/scene.h"
#include "trails.h"

#include <cjson/cJSON.h>
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define AWKWARD "<a&\\\"b\\n>\xe5\x85\xb5"

static Scene *duel(void)
{
    return scene_open("{'map': {'size': [20, 9]}, 'teams': [{'name': '%s'}, {'name': 'red'}],"
                      " 'routes': {'%s': [[1, 1], [9, 1]]}, 'units': ["
                      "  {'name': '%s', 'type': 'soldier', 'team': '%s', 'at': [3.2506, 4]},"
                      "  {'name': 'post', 'type': 'dummy', 'team': 'red', 'at': [9, 4]}]}",
                      AWKWARD, AWKWARD, AWKWARD, AWKWARD);
}

/* The lines of a trace of that many ticks, as one array. */
static cJSON *trace_lines(Scene *scene, uint32_t every, int ticks)
{
    Error err;
    Trace *trace = trace_open(temp_path("trace"), every, &err);
    cr_assert(trace && trace_tick(trace, scene->world, &err));
    while (ticks-- > 0) {
        scene_tick(scene);
        cr_assert(trace_tick(trace, scene->world, &err));
    }
    cr_assert(trace_close(trace, scene->world, &err));

    cJSON *lines = cJSON_CreateArray();
    char *text = read_whole_file(temp_path("trace"), NULL), *rest;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        cr_assert(cJSON_AddItemToArray(lines, cJSON_ParseWithOpts(line, NULL, true)), "%s", line);
    }
    free(text);
    return lines;
}

static cJSON *get(const cJSON *object, const char *key)
{
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    cr_assert(member, "no %s", key);
    return member;
}

Test(trace, begins_with_the_units_at_tick_0)
{
    Scene *scene = duel();
    cJSON *lines = trace_lines(scene, 1, 0);
    cr_assert_eq(cJSON_GetArraySize(lines), 1);
    cr_assert_eq(get(lines->child, "tick")->valueint, 0);

    cJSON *unit = get(lines->child, "units")->child;
    cr_assert_str_eq(get(unit, "name")->valuestring, "<a&\"b\n>\xe5\x85\xb5");
    cr_assert_str_eq(get(unit, "team")->valuestring, "<a&\"b\n>\xe5\x85\xb5");
    cr_assert_str_eq(get(unit, "type")->valuestring, "soldier");
    cr_assert_str_eq(get(unit, "state")->valuestring, "idle");
    cr_assert_float_eq(get(unit, "x")->valuedouble, 3.251, 1e-9);
    cr_assert_eq(get(unit, "hp")->valueint, 100);
    cr_assert(cJSON_IsNull(get(unit, "target")));
    cr_assert_eq(get(unit->next, "id")->valueint, (int)scene_unit(scene, "post").id);
    cr_assert_str_eq(get(get(lines->child, "events")->child, "event")->valuestring, "spawn");
    cJSON_Delete(lines);
}

static Scene *poisoning(void)
{
    return scene_open(
        "{'map': {'size': [9, 9]}, 'teams': [{'name': 'a', 'seats': 2}],"
        " 'vars': {'score': {'of': 'match', 'start': 3}, 'xp': {'of': 'seat', 'start': 1},"
        "          'wood': {'of': 'team', 'start': 5}, 'mana': {'of': 'unit'}},"
        " 'statuses': {'poison': {'stacks': 3}},"
        " 'types': {'mage': {'base': 'dummy', 'vars': {'mana': 7}, 'on': [{'event': 'spawn',"
        "     'steps': [{'do': 'apply', 'status': 'poison', 'stacks': 2},"
        "               {'do': 'say', 'text': '%s'}]}]}},"
        " 'units': [{'type': 'mage', 'team': 'a', 'at': [5, 5]},"
        "           {'type': 'dummy', 'team': 'a', 'at': [2, 2]}]}",
        AWKWARD);
}

Test(trace, shows_vars_statuses_and_the_rule_behind_an_event)
{
    cJSON *lines = trace_lines(poisoning(), 1, 1), *line, *event;
    cJSON *mage = get(lines->child->next, "units")->child;
    cr_assert_eq(get(get(mage, "vars"), "mana")->valueint, 7);
    cr_assert_eq(get(get(mage, "statuses"), "poison")->valueint, 2);
    cr_assert(!cJSON_HasObjectItem(mage->next, "vars") &&
              !cJSON_HasObjectItem(mage->next, "statuses"));
    int caused = 0;
    cJSON_ArrayForEach (line, lines) {
        cJSON_ArrayForEach (event, get(line, "events")) {
            bool is_say = strcmp(get(event, "event")->valuestring, "say") == 0;
            if (cJSON_HasObjectItem(event, "rule")) {
                cr_assert_str_eq(get(event, "rule")->valuestring, "types.mage.on[0]");
                cr_assert_str_eq(get(event, is_say ? "text" : "status")->valuestring,
                                 is_say ? "<a&\"b\n>\xe5\x85\xb5" : "poison");
                caused++;
            }
        }
    }
    cr_assert_eq(caused, 2);
    cJSON_Delete(lines);
}

Test(summary, has_the_vars_of_the_match_its_teams_and_their_seats)
{
    ByteWriter text = {0};
    summary_write_json(poisoning()->world, (TickTimes){0}, &text);
    cJSON *summary = cJSON_ParseWithLength((char *)text.data, text.size);
    cJSON *team = get(get(summary, "teams"), "a");
    cr_assert_eq(get(get(summary, "vars"), "score")->valueint, 3);
    cr_assert_eq(get(get(team, "vars"), "wood")->valueint, 5);
    cr_assert_eq(get(cJSON_GetArrayItem(get(team, "seats"), 1), "xp")->valueint, 1);
    cJSON_Delete(summary);
    writer_free(&text);
}

Test(trace, sparse_lines_lose_no_event)
{
    Scene *scene = duel();
    cJSON *lines = trace_lines(scene, 100, 350), *line, *event;
    int count = 0, damage = 0;
    uint32_t seen = 0;
    cJSON_ArrayForEach (line, lines) {
        cr_assert_eq(get(line, "tick")->valueint, count < 4 ? count * 100 : 350);
        count++;
        cJSON_ArrayForEach (event, get(line, "events")) {
            SimEvent real = scene->events.items[seen++];
            cr_assert_eq(get(event, "tick")->valueint, (int)real.tick);
            cr_assert_eq(get(event, "unit")->valueint, (int)real.unit);
            if (strcmp(get(event, "event")->valuestring, "hit") == 0) {
                cr_assert_eq(get(event, "by")->valueint, (int)real.other);
                damage += get(event, "amount")->valueint;
            }
        }
    }
    cr_assert(count == 5 && seen == scene->events.count && damage == 100);
    cJSON_Delete(lines);
}

static char *draw(Scene *scene, size_t *size)
{
    const CellMap *map = sim_cells(scene->world);
    Picture *picture = picture_create((PictureView){.size = {map->width, map->height}});
    picture_tick(picture, scene->world);
    ByteWriter svg = {0};
    picture_write(picture, scene->world, "<title", &svg);
    picture_destroy(picture);
    *size = svg.size;
    write_u8(&svg, 0);
    return (char *)svg.data;
}

Test(picture, draws_bodies_to_scale_and_names_as_text)
{
    size_t size;
    char *svg = draw(duel(), &size);
    cr_assert(strstr(svg, "<circle cx=\"9.00\" cy=\"4.00\" r=\"0.4\""));
    cr_assert(strstr(svg, "<path d=\"M1 1l8 0\"/>"), "the route");
    cr_assert(strstr(svg, "&#60;a&#38;&#34;b") && !strstr(svg, "<a&") && !strstr(svg, "<title "));
    free(svg);
}

Test(picture, an_intricate_map_becomes_a_small_bitmap)
{
    Scene *scene = scene_open("{'map': {'size': [600, 600]}, 'teams': [{'name': 'a'}]}");
    for (int i = 0; i < 600 * 600; i++) {
        sim_cells(scene->world)->cells[i] = (i + i / 600) % 2 ? CELL_WALL : CELL_FLOOR;
    }
    size_t size;
    char *svg = draw(scene, &size);
    cr_assert(strstr(svg, "base64,iVBORw0KGgoAAAANSUhEUgAAAlgAAAJYCAM"), "a PNG of 600 by 600");
    cr_assert_lt(size, 20000);
    free(svg);
}

Test(picture, a_trail_keeps_its_turns_and_little_else)
{
    Scene *scene = scene_open(
        "{'map': {'size': [20, 20]}, 'teams': [{'name': 'a'}],"
        " 'units': [{'name': 'u', 'type': 'dummy', 'team': 'a', 'at': [2, 2]}], 'script': ["
        "  {'time': 0, 'do': 'move', 'units': 'u', 'to': [18, 2]},"
        "  {'time': 5, 'do': 'move', 'units': 'u', 'to': [10, 2]},"
        "  {'time': 8, 'do': 'move', 'units': 'u', 'to': [10, 18]}]}");
    Trails trails = {.tolerance = 0.05f};
    float walked = 0, drawn = 0;
    for (int tick = 0; tick < 400; tick++) {
        trails_extend(&trails, scene->world);
        Vec2 before = scene_unit(scene, "u").position;
        scene_tick(scene);
        walked += vec2_distance(before, scene_unit(scene, "u").position);
    }
    const Trail *trail = &trails.all.items[0];
    for (uint32_t i = 1; i < trail->points.count; i++) {
        drawn += vec2_distance(trail->points.items[i - 1], trail->points.items[i]);
    }
    cr_assert(walked > 37 && trail->points.count < 15, "%u points", trail->points.count);
    cr_assert_float_eq(drawn, walked, 0.3);
    trails_release(&trails);
}
