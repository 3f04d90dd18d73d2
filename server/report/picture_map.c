#include "picture_map.h"

#include "common/memory.h"
#include "common/text.h"
#include "output.h"

#include <sodium.h>
#include <zlib.h>

enum {
    MAX_OUTLINE_BYTES = 1 << 20
};

/* The maps here hold looks in place of cells: the kinds of cell, and then the terrains. */
typedef struct Palette {
    uint8_t colours[CELL_KIND_COUNT + CELL_MAX_TERRAINS][3];
    const char *titles[CELL_KIND_COUNT + CELL_MAX_TERRAINS];
    uint8_t count;
} Palette;

static Cell look_of(Cell cell)
{
    bool is_terrain = cell_kind(cell) == CELL_FLOOR && cell != CELL_FLOOR;
    return is_terrain ? (Cell)(CELL_KIND_COUNT - 1 + cell_terrain(cell)) : (Cell)cell_kind(cell);
}

/* A terrain is blue if closed to the ground, green if slow and yellow otherwise; later ones darker.
 */
static Palette palette_of(const SimDefs *defs)
{
    static const uint8_t hues[3][3] = {{0x9c, 0xc8, 0xf0}, {0xc3, 0xd6, 0xa0}, {0xf0, 0xdc, 0xa4}};
    Palette palette = {.colours = {[CELL_FLOOR] = {0xfa, 0xf8, 0xf2},
                                   [CELL_WALL] = {0x4a, 0x4e, 0x57},
                                   [CELL_VOID] = {0xc9, 0xd8, 0xe2},
                                   [CELL_OBSTACLE] = {0xb0, 0x8d, 0x5b},
                                   [CELL_BUILDING] = {0xa9, 0xa6, 0xb5}},
                       .count = CELL_KIND_COUNT};
    int uses[3] = {0};
    for (uint32_t terrain = 1; terrain < defs->terrain_count; terrain++) {
        float speed = defs->classes[CLASS_GROUND].speeds[terrain];
        int hue = (speed > 0) + (speed >= 1), shade = 24 * (uses[hue]++ % 5);
        for (int i = 0; i < 3; i++) {
            palette.colours[palette.count][i] = (uint8_t)(hues[hue][i] - shade);
        }
        palette.titles[palette.count++] = defs->terrains[terrain];
    }
    return palette;
}

static void put_fill(ByteWriter *out, const Palette *palette, Cell look)
{
    const uint8_t *colour = palette->colours[look];
    write_format(out, "<path fill=\"#%02x%02x%02x\" d=\"", colour[0], colour[1], colour[2]);
}

static bool has_look(const CellMap *map, int x, int y, Cell look)
{
    return cells_contain(map, x, y) && cells_at(map, x, y) == look;
}

/* How many cells of a look begin at this one. Zero in the middle of a run. */
static int run_from(const CellMap *map, int x, int y, Cell look)
{
    int length = 0;
    if (!has_look(map, x - 1, y, look)) {
        while (has_look(map, x + length, y, look)) {
            length++;
        }
    }
    return length;
}

/* Equal runs in rows that follow each other make one rectangle. */
static void put_rectangles(ByteWriter *out, const CellMap *map, const Palette *palette, Cell look,
                           size_t limit)
{
    put_fill(out, palette, look);
    for (int y = 0; y < map->height && out->size <= limit; y++) {
        for (int x = 0; x < map->width; x++) {
            int width = run_from(map, x, y, look);
            if (width > 0 && run_from(map, x, y - 1, look) != width) {
                int height = 1;
                while (run_from(map, x, y + height, look) == width) {
                    height++;
                }
                write_format(out, "M%d %dh%dv%dh-%dz", x, y, width, height, width);
            }
            x += width;
        }
    }
    if (palette->titles[look]) {
        put(out, "\"><title>");
        write_xml_text(out, palette->titles[look]);
        put(out, "</title></path>\n");
    } else {
        put(out, "\"/>\n");
    }
}

static void put_big_endian(ByteWriter *out, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        write_u8(out, (uint8_t)(value >> shift));
    }
}

static void put_png_chunk(ByteWriter *png, const char *kind, const void *data, size_t size)
{
    put_big_endian(png, (uint32_t)size);
    put(png, kind);
    write_bytes(png, data, size);
    put_big_endian(png, (uint32_t)crc32(crc32(0, (const Bytef *)kind, 4), data, (uInt)size));
}

static void put_png_pixels(ByteWriter *png, const CellMap *map)
{
    size_t stride = (size_t)map->width + 1; /* each row begins with zero: no filter */
    uint8_t *rows = memory_alloc((size_t)map->height, stride);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            rows[y * stride + 1 + x] = cells_at(map, x, y);
        }
    }
    uLongf size = compressBound(stride * map->height);
    uint8_t *packed = memory_alloc(size, 1);
    png->failed |= compress2(packed, &size, rows, stride * map->height, 4) != Z_OK;
    put_png_chunk(png, "IDAT", packed, size);
    free(packed);
    free(rows);
}

static void put_base64(ByteWriter *out, const uint8_t *bytes, size_t size)
{
    size_t room = sodium_base64_ENCODED_LEN(size, sodium_base64_VARIANT_ORIGINAL);
    char *text = memory_alloc(room, 1);
    put(out, sodium_bin2base64(text, room, bytes, size, sodium_base64_VARIANT_ORIGINAL));
    free(text);
}

static void put_bitmap(ByteWriter *out, const CellMap *map, const Palette *palette)
{
    uint8_t header[13] = {[8] = 8, [9] = 3}; /* eight bits a pixel, into a palette */
    ByteWriter sides = writer_over(header, sizeof header);
    put_big_endian(&sides, (uint32_t)map->width);
    put_big_endian(&sides, (uint32_t)map->height);

    ByteWriter png = {0};
    put(&png, "\x89PNG\r\n\x1a\n");
    put_png_chunk(&png, "IHDR", header, sizeof header);
    put_png_chunk(&png, "PLTE", palette->colours, palette->count * sizeof palette->colours[0]);
    put_png_pixels(&png, map);
    put_png_chunk(&png, "IEND", "", 0);

    write_format(out,
                 "<image width=\"%d\" height=\"%d\" style=\"image-rendering:pixelated\" "
                 "href=\"data:image/png;base64,",
                 map->width, map->height);
    put_base64(out, png.data, png.size);
    put(out, "\"/>\n");
    out->failed |= png.failed;
    writer_free(&png);
}

static void put_cells(ByteWriter *out, const CellMap *map, const Palette *palette)
{
    size_t start = out->size, limit = start + MAX_OUTLINE_BYTES;
    put_fill(out, palette, CELL_FLOOR);
    write_format(out, "M0 0h%dv%dH0z\"/>\n", map->width, map->height);
    for (Cell look = CELL_FLOOR + 1; look < palette->count; look++) {
        put_rectangles(out, map, palette, look, limit);
    }
    if (out->size > limit) {
        out->size = start;
        put_bitmap(out, map, palette);
    }
}

void put_map(ByteWriter *out, const SimDefs *defs, const CellMap *map, PictureView view)
{
    int left = (int)view.corner.x, top = (int)view.corner.y;
    CellMap part = {.width = (int)ceilf(view.corner.x + view.size.x) - left,
                    .height = (int)ceilf(view.corner.y + view.size.y) - top};
    part.cells = memory_alloc((size_t)part.width * part.height, sizeof *part.cells);
    for (int y = 0; y < part.height; y++) {
        for (int x = 0; x < part.width; x++) {
            part.cells[y * part.width + x] = look_of(cells_at(map, left + x, top + y));
        }
    }
    write_format(out, "<g id=\"map\" transform=\"translate(%d %d)\">\n", left, top);
    Palette palette = palette_of(defs);
    put_cells(out, &part, &palette);
    put(out, "</g>\n");
    free(part.cells);
}
