/*
 * Letters as strokes of a round pen. A point is two hexadecimal digits, x and y. Capitals run from
 * y = 0 to the baseline at a, small letters start at 3, and tails reach d. A point after ~ bends
 * the line between its neighbours, and | lifts the pen.
 */
#include "draw/atlas.h"

#include <stdlib.h>

/* clang-format off */
static const char *const STROKES[GLYPH_COUNT] = {
    "", "00 07|0a 0a", "00 03|40 43", "40 2a|90 7a|13 b3|07 a7",
    "82 ~71 41 ~01 03 ~05 45 ~85 87 ~89 49 ~19 08|40 4b",
    "1a d0|20 ~50 52 ~54 24 ~04 02 ~00 20|c6 ~e6 e8 ~ea ca ~9a 98 ~96 c6",
    "ba 34 ~23 22 ~20 50 ~80 82 ~83 45 ~06 08 ~0a 4a ~9a b6", "00 03",
    "30 ~02 06 ~0a 3c", "00 ~32 36 ~3a 0c", "30 36|01 65|61 05", "53 59|06 a6",
    "19 1a 0c", "06 66", "0a 0a", "60 0b",
    /* 0 */
    "40 ~80 84 86 ~8a 4a ~0a 06 04 ~00 40", "02 50 5a|0a 8a", "02 ~10 40 ~80 83 ~84 56 0a 8a",
    "01 ~20 40 ~80 82 ~85 35 ~85 87 ~8a 4a ~1a 09", "6a 60 07 87",
    "80 10 04 44 ~84 87 ~8a 4a ~1a 09", "70 50 ~00 05 07 ~0a 4a ~8a 87 ~84 44 ~14 06", "00 80 3a",
    "40 ~80 82 ~85 45 ~05 07 ~0a 4a ~8a 87 ~85 45 ~05 02 ~00 40",
    "1a 3a ~8a 85 83 ~80 40 ~00 03 ~06 46 ~76 84",
    "04 04|0a 0a", "14 14|19 1a 0c", "83 06 89", "04 94|08 98", "03 86 09",
    "01 ~20 40 ~80 82 ~84 55 ~46 47|4a 4a",
    "a4 64 ~44 46 ~48 68 c8 ~e8 e5 ~e0 70 ~00 06 ~0c 7c ac|a4 a8",
    /* A */
    "0a 60 ca|27 a7", "05 55 ~a5 a7 ~aa 5a 0a 00 50 ~90 92 ~95 55",
    "a1 ~80 60 ~00 05 ~0a 6a ~8a a9", "00 40 ~b0 b5 ~ba 4a 0a 00", "90 00 0a 9a|05 75",
    "90 00 0a|05 75", "a1 ~80 60 ~00 05 ~0a 6a ~9a b9 b5 75", "00 0a|a0 aa|05 a5", "00 0a",
    "60 67 ~6a 3a ~1a 09", "00 0a|90 06|34 aa", "00 0a 8a", "0a 00 78 e0 ea", "0a 00 aa a0",
    "60 ~c0 c5 ~ca 6a ~0a 05 ~00 60", "0a 00 50 ~a0 a3 ~a6 56 06",
    "60 ~c0 c5 ~ca 6a ~0a 05 ~00 60|78 cc", "0a 00 50 ~a0 a3 ~a6 56 06|56 aa",
    "91 ~70 50 ~00 02 ~04 55 ~a6 a8 ~aa 5a ~2a 09", "00 a0|50 5a", "00 06 ~0a 5a ~aa a6 a0",
    "00 6a c0", "00 3a 72 ba e0", "00 aa|a0 0a", "00 56 a0|56 5a", "00 a0 0a aa",
    "30 00 0c 3c", "00 6b", "00 30 3c 0c", "04 40 84", "0c 9c", "00 32",
    /* a */
    "13 43 ~83 86 8a|86 46 ~06 08 ~0a 3a ~6a 88", "00 0a 4a ~8a 87 86 ~83 43 ~23 04",
    "73 43 ~03 06 07 ~0a 4a 7a", "80 8a 4a ~0a 07 06 ~03 43 ~63 84",
    "07 87 86 ~83 43 ~03 06 07 ~0a 4a 7a", "60 50 ~20 22 2a|03 63",
    "1d 4d ~8d 8a 83 43 ~03 06 07 ~0a 4a ~6a 89", "00 0a|04 ~23 53 ~83 86 8a", "03 0a|00 00",
    "33 3b ~3d 0d|30 30", "00 0a|73 07|36 8a", "00 08 ~0a 2a",
    "0a 03|04 ~23 43 ~73 75 7a|75 ~83 b3 ~e3 e5 ea", "0a 03|04 ~23 53 ~83 86 8a",
    "43 ~83 86 87 ~8a 4a ~0a 07 06 ~03 43", "0d 03 43 ~83 86 87 ~8a 4a ~2a 09",
    "8d 83 43 ~03 06 07 ~0a 4a ~6a 89", "0a 03|05 ~23 53",
    "73 33 ~03 05 ~06 46 ~87 88 ~8a 4a 0a", "21 28 ~2a 5a 6a|03 63", "83 8a|89 ~6a 3a ~0a 07 03",
    "03 4a 83", "03 3a 74 ba e3", "03 8a|83 0a", "03 4a|83 3c ~2d 0d", "03 83 0a 8a",
    "50 ~20 22 24 ~26 06 ~26 28 2a ~2c 5c", "00 0c", "00 ~30 32 34 ~36 56 ~36 38 3a ~3c 0c",
    "07 ~24 56 ~88 a5", "01 81 8a 0a 01",
};
/* clang-format on */

enum {
    CAPITAL_HEIGHT = 10,
    FULL_HEIGHT = 13,
    CURVE_STEPS = 5,
    MAX_SEGMENTS = 64
};

typedef struct Pen {
    float step; /* pixels for each step of y; one of x is 0.6 of it */
    float radius, gap;
} Pen;

static const Pen PENS[FONT_COUNT] = {{1, 0.66f, 3}, {1.4f, 1.05f, 4}, {3.2f, 2.7f, 9}};

typedef struct Outline {
    Vec2 from[MAX_SEGMENTS], to[MAX_SEGMENTS];
    int count;
    float width;
} Outline;

static void add_segment(Outline *outline, Vec2 from, Vec2 to)
{
    outline->from[outline->count] = from;
    outline->to[outline->count++] = to;
    outline->width = float_max(outline->width, float_max(from.x, to.x));
}

static void add_curve(Outline *outline, Vec2 from, Vec2 bend, Vec2 to)
{
    Vec2 last = from;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        float share = (float)i / CURVE_STEPS;
        Vec2 next =
            point_between(point_between(from, bend, share), point_between(bend, to, share), share);
        add_segment(outline, last, next);
        last = next;
    }
}

/* Heights fall on whole pixels, which keeps small text sharp. */
static Vec2 read_point(const char **text, const Pen *pen)
{
    char *end;
    long digits = strtol(*text, &end, 16);
    *text = end;
    return vec2((float)(digits >> 4) * pen->step * 0.6f, roundf((float)(digits & 15) * pen->step));
}

static Outline read_outline(const char *text, const Pen *pen)
{
    Outline outline = {0};
    while (*text) {
        text += *text == '|';
        for (Vec2 at = read_point(&text, pen), next; *text == ' '; at = next) {
            if (text[1] == '~') {
                text += 2;
                Vec2 bend = read_point(&text, pen);
                add_curve(&outline, at, bend, next = read_point(&text, pen));
            } else {
                add_segment(&outline, at, next = read_point(&text, pen));
            }
        }
    }
    return outline;
}

static float ink_at(const Outline *outline, const Pen *pen, Vec2 point)
{
    float ink = 0;
    for (int i = 0; i < outline->count; i++) {
        Vec2 from = outline->from[i], to = outline->to[i];
        float radius = pen->radius * (vec2_equal(from, to) ? 1.3f : 1);
        float distance = vec2_distance(point, nearest_on_segment(from, to, point));
        ink = float_max(ink, 0.5f + radius - distance);
    }
    return ink;
}

static Glyph paint_glyph(Atlas *atlas, const char *strokes, const Pen *pen, int margin)
{
    Outline outline = read_outline(strokes, pen);
    float width = roundf(*strokes ? outline.width : pen->step * 1.5f);
    float squeeze = outline.width > 0 ? outline.width / width : 1;
    Rect place = atlas_take(atlas, (int)width + 2 * margin + 1,
                            (int)roundf(FULL_HEIGHT * pen->step) + 2 * margin + 1);
    for (int y = 0; y < (int)place.h; y++) {
        Colour *row = &atlas->pixels[((int)place.y + y) * ATLAS_SIDE + (int)place.x];
        for (int x = 0; x < (int)place.w; x++) {
            Vec2 point = vec2((x - margin) * squeeze, y - margin);
            row[x] = colour_fade(WHITE, ink_at(&outline, pen, point));
        }
    }
    return (Glyph){place, width + pen->gap};
}

void atlas_paint_fonts(Atlas *atlas)
{
    for (int size = 0; size < FONT_COUNT; size++) {
        const Pen *pen = &PENS[size];
        Font *font = &atlas->fonts[size];
        font->margin = ceilf(pen->radius) + 1;
        font->middle = font->margin + roundf(CAPITAL_HEIGHT * pen->step / 2);
        for (int i = 0; i < GLYPH_COUNT; i++) {
            font->glyphs[i] = paint_glyph(atlas, STROKES[i], pen, (int)font->margin);
        }
    }
}
