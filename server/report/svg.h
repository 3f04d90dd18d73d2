/* What the picture and the chart share. Coordinates are pixels. */
#pragma once

#include "common/bytes.h"
#include "sim/defs.h"

/* Opens the document on a white page. */
void svg_begin(ByteWriter *out, double width, double height);
void svg_end(ByteWriter *out);

/* `attributes` is written as it is, and `text` is escaped. */
void svg_text(ByteWriter *out, double x, double y, const char *attributes, const char *text);

/* About how wide svg_text comes out at the page's own size of letter. */
double svg_text_width(const char *text);

/* As "#rrggbb". A team that is named after a colour gets it. */
const char *svg_team_colour(const SimDefs *defs, SimTeamId team);
