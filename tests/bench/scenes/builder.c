#include "builder.h"

#include <stdlib.h>

void builder_open_field(SceneBuilder *builder, int width, int height)
{
    BUILDER_ADD(&builder->settings, "\"map\": {\"size\": [%d, %d]}", width, height);
}

void builder_map(SceneBuilder *builder, const CellMap *map)
{
    ByteWriter *out = &builder->settings;
    BUILDER_ADD(out, "\"map\": {\"rows\": [");
    for (int y = 0; y < map->height; y++) {
        write_format(out, y ? ",\n    \"" : "\n    \"");
        for (int x = 0; x < map->width; x++) {
            write_u8(out, cells_are_floor(map, x, y) ? '.' : '#');
        }
        write_format(out, "\"");
    }
    write_format(out, "]}");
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

void scene_free(BenchScene *scene)
{
    writer_free(&scene->text);
    free(scene->starts);
    free(scene->goals);
    *scene = (BenchScene){0};
}
