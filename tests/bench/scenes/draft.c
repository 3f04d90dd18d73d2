#include "draft.h"

#include <stdlib.h>

void draft_open_field(Draft *draft, int width, int height)
{
    DRAFT_ADD(&draft->settings, "\"map\": {\"size\": [%d, %d]}", width, height);
}

void draft_map(Draft *draft, const CellMap *map)
{
    ByteWriter *out = &draft->settings;
    DRAFT_ADD(out, "\"map\": {\"rows\": [");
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

BenchScene draft_finish(Draft *draft, uint32_t unit_count)
{
    BenchScene scene = {.unit_count = unit_count};
    DRAFT_ADD(&draft->settings, "\"tick_rate\": %d", SCENE_TICK_RATE);
    move_list(&scene.text, "{", &draft->settings, ",\n");
    move_list(&scene.text, "\"units\": [", &draft->units, "],\n");
    move_list(&scene.text, "\"script\": [", &draft->script, "]}\n");
    return scene;
}

void scene_free(BenchScene *scene)
{
    writer_free(&scene->text);
    free(scene->starts);
    free(scene->goals);
    *scene = (BenchScene){0};
}
