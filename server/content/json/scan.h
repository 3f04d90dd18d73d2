/* The pass before cJSON, which does what cJSON does not. */
#pragma once

#include "json/document.h"

typedef ARRAY(uint32_t) JsonLines;

/*
 * Checks every token, the nesting and the limits; blanks out comments and trailing commas; and
 * lists the line of each value in document order. See json_parse_text for `pack_tiles`.
 */
bool json_scan(const JsonFile *file, Text text, bool pack_tiles, JsonLines *lines);
