#include "builder.h"

#include <stdlib.h>

void builder_open_field(SceneBuilder *builder, int width, int height)
{
    BUILDER_ADD(&builder->settings, "\"map\": {\"size\": [%d, %d]}", width, height);
}

void builder_rows(SceneBuilder *builder, int width, int height,
                  char (*symbol)(int x, int y, const void *context), const void *context)
{
    ByteWriter *out = &builder->settings;
    BUILDER_ADD(out, "\"map\": {");
    if (builder->legend) {
        write_format(out, "\"legend\": %s, ", builder->legend);
    }
    write_format(out, "\"rows\": [");
    for (int y = 0; y < height; y++) {
        write_format(out, y ? ",\n    \"" : "\n    \"");
        for (int x = 0; x < width; x++) {
            write_u8(out, (uint8_t)symbol(x, y, context));
        }
        write_format(out, "\"");
    }
    write_format(out, "]}");
}

static char floor_or_wall(int x, int y, const void *map)
{
    return cells_are_floor(map, x, y) ? '.' : '#';
}

void builder_map(SceneBuilder *builder, const CellMap *map)
{
    builder_rows(builder, map->width, map->height, floor_or_wall, map);
}

void builder_group(SceneBuilder *builder, const char *team, const char *type, uint32_t count,
                   SceneArea area)
{
    if (count > 0) {
        BUILDER_ADD(&builder->units,
                    "{\"name\": \"%s\", \"type\": \"%s\", \"team\": \"%s\", \"count\": %u, "
                    "\"area\": [%d, %d, %d, %d]}",
                    team, type, team, count, area.x, area.y, area.width, area.height);
    }
}

void builder_order(SceneBuilder *builder, double seconds, const char *verb, const char *name,
                   Vec2 to)
{
    BUILDER_ADD(&builder->script,
                "{\"time\": %g, \"do\": \"%s\", \"units\": \"%s\", \"to\": [%g, %g]}", seconds,
                verb, name, to.x, to.y);
}

static void move_list(ByteWriter *out, const char *before, ByteWriter *list, const char *after)
{
    write_format(out, "%s%s%s", before, list->size ? (const char *)list->data : "", after);
    writer_free(list);
}

BenchScene builder_finish(SceneBuilder *builder, uint32_t unit_count)
{
    BenchScene scene = {.unit_count = unit_count};
    BUILDER_ADD(&builder->settings, "\"tick_rate\": %d", SCENE_TICK_RATE);
    move_list(&scene.text, "{", &builder->settings, ",\n");
    move_list(&scene.text, "\"units\": [", &builder->units, "],\n");
    move_list(&scene.text, "\"script\": [", &builder->script, "]}\n");
    return scene;
}

BenchScene scene_under_fog(BenchScene scene)
{
    ByteWriter text = {0};
    write_format(&text, "{\"fog\": true,%s", (const char *)scene.text.data + 1);
    writer_free(&scene.text);
    scene.text = text;
    return scene;
}

void scene_free(BenchScene *scene)
{
    writer_free(&scene->text);
    free(scene->starts);
    free(scene->goals);
    *scene = (BenchScene){0};
}
