/* The typed getters. */
#include "json/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const KIND_NAMES[] = {[JSON_NULL] = "null",
                                         [JSON_BOOL] = "true or false",
                                         [JSON_NUMBER] = "a number",
                                         [JSON_TEXT] = "text in quotes",
                                         [JSON_ARRAY] = "an array [...]",
                                         [JSON_OBJECT] = "an object {...}"};

static const double MAX_SECONDS = 1e6;
static const double FARTHEST_POINT = 1e6;

static void fail_expected(const Json *value, const char *expected)
{
    if (value->kind == JSON_TEXT) {
        json_fail(value, "expected %s, not the text \"%.80s\"", expected, value->text);
    } else if (value->kind == JSON_NUMBER) {
        json_fail(value, "expected %s, not %.15g", expected, value->number);
    } else if (value->kind == JSON_BOOL) {
        json_fail(value, "expected %s, not %s", expected, value->truth ? "true" : "false");
    } else if (value->kind == JSON_ARRAY) {
        json_fail(value, "expected %s, not an array of %u", expected, json_count(value));
    } else {
        json_fail(value, "expected %s, not %s", expected, KIND_NAMES[value->kind]);
    }
}

bool json_expect(const Json *value, JsonKind kind)
{
    if (value && value->kind != kind) {
        fail_expected(value, KIND_NAMES[kind]);
    }
    return json_is(value, kind);
}

Json *json_first_item(Json *array)
{
    return json_expect(array, JSON_ARRAY) ? array->first : NULL;
}

Json *json_limit(Json *list, uint32_t most, const char *what)
{
    if (json_count(list) > most) {
        json_fail(list, "too many %s: the limit is %u", what, most);
        return NULL;
    }
    return list;
}

static bool is_foreign_text(const Json *value)
{
    return json_is(value, JSON_TEXT) && value->file->foreign;
}

bool json_bool(const Json *value, bool fallback)
{
    if (is_foreign_text(value)) {
        if (strcmp(value->text, "true") == 0 || strcmp(value->text, "1") == 0) {
            return true;
        }
        if (strcmp(value->text, "false") == 0 || strcmp(value->text, "0") == 0) {
            return false;
        }
    }
    return json_expect(value, JSON_BOOL) ? value->truth : fallback;
}

static bool get_number(const Json *value, double *number)
{
    if (is_foreign_text(value) &&
        strnlen(value->text, JSON_LONGEST_NUMBER + 1) <= JSON_LONGEST_NUMBER) {
        char *end;
        *number = strtod(value->text, &end);
        if (end != value->text && *end == '\0' && isfinite(*number)) {
            return true;
        }
    }
    if (!json_expect(value, JSON_NUMBER)) {
        return false;
    }
    *number = value->number;
    return true;
}

int64_t json_int(const Json *value, int64_t least, int64_t most, int64_t fallback)
{
    double number;
    if (!get_number(value, &number)) {
        return fallback;
    }
    if (number != floor(number)) {
        fail_expected(value, "a whole number");
        return fallback;
    }
    if (fabs(number) >= 0x1p63 || (int64_t)number < least || (int64_t)number > most) {
        json_fail(value, "%.15g is out of range: it must be from %" PRId64 " to %" PRId64, number,
                  least, most);
        return fallback;
    }
    return (int64_t)number;
}

double json_number(const Json *value, double least, double most, double fallback)
{
    double number;
    if (!get_number(value, &number)) {
        return fallback;
    }
    /* A limit that was a float, such as 0.1f, must admit the decimal that it was written as. */
    bool near = fabs(number) < 1e30 && ((float)number == least || (float)number == most);
    if ((number < least || number > most) && !near) {
        json_fail(value, "%.15g is out of range: it must be from %.7g to %.7g", number, least,
                  most);
        return fallback;
    }
    return number < least ? least : number > most ? most : number;
}

uint32_t json_ticks(const Json *value, uint32_t tick_rate, double fallback_seconds)
{
    return (uint32_t)floor(json_number(value, 0, MAX_SECONDS, fallback_seconds) * tick_rate + 0.5);
}

const char *json_text(const Json *value, const char *fallback)
{
    return json_expect(value, JSON_TEXT) ? value->text : fallback;
}

bool json_numbers(Json *value, const char *shape, double *numbers, uint32_t count)
{
    if (!value) {
        return false;
    }
    if (value->kind != JSON_ARRAY || value->count != count) {
        fail_expected(value, shape);
        return false;
    }
    JSON_EACH_ITEM (item, value) {
        *numbers++ = json_number(item, -FARTHEST_POINT, FARTHEST_POINT, 0);
    }
    return !json_failed(value);
}

Vec2 json_point(Json *value, Vec2 fallback)
{
    double xy[2] = {0};
    return json_numbers(value, "[x, y]", xy, 2) ? vec2((float)xy[0], (float)xy[1]) : fallback;
}

uint32_t json_choice(const Json *value, const char *what, const char *const *names, size_t count,
                     uint32_t fallback)
{
    const char *word = json_text(value, NULL);
    if (!word) {
        return fallback;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(word, names[i]) == 0) {
            return i;
        }
    }
    json_fail_unknown(value, what, word, names, count);
    return fallback;
}

uint32_t json_lookup(const Json *value, const char *what, const Names *names, uint32_t fallback)
{
    const char *name = json_failed(value) ? NULL : json_text(value, NULL);
    uint32_t index = name ? names_find(names, name) : fallback;
    if (name && index == NAMES_NONE) {
        json_fail_unknown(value, what, name, names->list.items, names->list.count);
        return fallback;
    }
    return index;
}
