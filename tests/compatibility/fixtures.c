#include "fixtures.h"

#include "support/files.h"

#include <criterion/criterion.h>

cJSON *read_trace_line(const char *path)
{
    char *text = read_whole_file(path, NULL);
    cJSON *line = cJSON_Parse(text);
    free(text);
    cr_assert_not_null(line, "%s is no trace", path);
    return line;
}

double number_in(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItem(object, key);
    cr_assert(cJSON_IsNumber(value), "%s is no number", key);
    return value->valuedouble;
}
