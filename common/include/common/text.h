/* Writing users' text into other formats so that it stays text. Bad UTF-8 becomes U+FFFD. */
#pragma once

#include "common/bytes.h"

/* The length of the well-formed UTF-8 character that `text` starts with, or zero. */
size_t utf8_character_length(const char *text);
bool utf8_is_valid(const char *text);
/* As much of the text as fits, cut between characters. */
void copy_clipped(char *out, size_t capacity, const char *text);

/* A JSON string, with its quotes. */
void write_json_text(ByteWriter *out, const char *text);
/* For an XML element's content or a quoted attribute. */
void write_xml_text(ByteWriter *out, const char *text);
/* A quoted CSV field that no spreadsheet takes for a formula. */
void write_csv_text(ByteWriter *out, const char *text);
/* For a log line or a terminal: control characters, line breaks too, are spelt out. */
void write_plain_text(ByteWriter *out, const char *text);
