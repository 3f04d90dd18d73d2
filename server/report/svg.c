#include "svg.h"

#include "common/integer.h"
#include "common/text.h"
#include "output.h"

static const struct {
    const char *name, *colour;
} colours[] = {
    {"blue", "#1f6fd0"},   {"red", "#d93a2b"},  {"green", "#1e9650"}, {"orange", "#ee8a12"},
    {"purple", "#8a4fc7"}, {"cyan", "#14a5b8"}, {"pink", "#e062a8"},  {"yellow", "#c4a800"},
    {"brown", "#8a5a36"},  {"grey", "#7b7f87"},
};

void svg_begin(ByteWriter *out, double width, double height)
{
    write_format(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                 "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"13\" "
                 "fill=\"#222\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                 width, height, width, height);
}

void svg_end(ByteWriter *out)
{
    put(out, "</svg>\n");
}

void svg_text(ByteWriter *out, double x, double y, const char *attributes, const char *text)
{
    write_format(out, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    write_xml_text(out, text);
    put(out, "</text>\n");
}

double svg_text_width(const char *text)
{
    return 7.5 * (double)strlen(text);
}

static size_t colour_named(const char *name)
{
    size_t i = 0;
    while (i < COUNT_OF(colours) && strcmp(colours[i].name, name) != 0) {
        i++;
    }
    return i;
}

const char *svg_team_colour(const SimDefs *defs, SimTeamId team)
{
    size_t own = colour_named(defs->teams[team].name);
    if (own < COUNT_OF(colours)) {
        return colours[own].colour;
    }
    bool taken[COUNT_OF(colours) + 1] = {false};
    size_t unnamed_before = 0;
    for (uint32_t other = 0; other < defs->team_count; other++) {
        size_t named = colour_named(defs->teams[other].name);
        taken[named] = true;
        unnamed_before += other < team && named == COUNT_OF(colours);
    }
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        if (!taken[i] && unnamed_before-- == 0) {
            return colours[i].colour;
        }
    }
    return colours[team % COUNT_OF(colours)].colour;
}
