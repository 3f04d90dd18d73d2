/* cJSON's own printer can change a number's last digit, so values are written here. */
#include "content/json.h"

#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>

static void print_number(double number, ByteWriter *out)
{
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number) {
            break;
        }
    }
    write_format(out, "%s", digits);
}

static void print_children(Json *value, const char brackets[2], ByteWriter *out)
{
    write_format(out, "%c", brackets[0]);
    for (Json *child = value->first; child; child = child->next) {
        if (child->key) {
            write_json_text(out, child->key);
            write_format(out, ":");
        }
        json_print(child, out);
        write_format(out, "%s", child->next ? "," : "");
    }
    write_format(out, "%c", brackets[1]);
}

void json_print(Json *value, ByteWriter *out)
{
    if (!value) {
        return;
    }
    value->opaque = true;
    switch ((JsonKind)value->kind) {
    case JSON_NULL:
        write_format(out, "null");
        break;
    case JSON_BOOL:
        write_format(out, value->truth ? "true" : "false");
        break;
    case JSON_NUMBER:
        print_number(value->number, out);
        break;
    case JSON_TEXT:
        write_json_text(out, value->text);
        break;
    case JSON_ARRAY:
        print_children(value, "[]", out);
        break;
    case JSON_OBJECT:
        print_children(value, "{}", out);
        break;
    }
}
