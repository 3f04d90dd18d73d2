/*
 * Loads scenarios, and prints a JSON line for each key that the loader asks for and for each set of
 * words that it chooses among. A path holds keys, and 0 for any item of an array.
 */
#include "common/text.h"
#include "content/scenario.h"
#include "json/internal.h"

#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(json_get) __real_json_get, __wrap_json_get, __real_json_need, __wrap_json_need;
__typeof__(json_choice) __real_json_choice, __wrap_json_choice;

static void write_steps(ByteWriter *out, const Json *value)
{
    if (!value->parent) {
        return;
    }
    write_steps(out, value->parent);
    write_format(out, "%s", value->parent->parent ? "," : "");
    if (value->key) {
        write_json_text(out, value->key);
    } else {
        write_format(out, "0");
    }
}

static void report(const Json *at, const char *what, const char *const *words, size_t count)
{
    if (!at || at->file->foreign) {
        return;
    }
    ByteWriter line = {0};
    write_format(&line, "[\"%s\",[", what);
    write_steps(&line, at);
    write_format(&line, "]");
    for (size_t i = 0; i < count; i++) {
        write_format(&line, ",");
        write_json_text(&line, words[i]);
    }
    printf("%.*s]\n", (int)line.size, (const char *)line.data);
    writer_free(&line);
}

Json *__wrap_json_get(Json *object, const char *key)
{
    report(object, "key", &key, 1);
    return __real_json_get(object, key);
}

Json *__wrap_json_need(Json *object, const char *key)
{
    report(object, "key", &key, 1);
    return __real_json_need(object, key);
}

uint32_t __wrap_json_choice(const Json *value, const char *what, const char *const *words,
                            size_t count, uint32_t fallback)
{
    report(value, "words", words, count);
    return __real_json_choice(value, what, words, count, fallback);
}
/* NOLINTEND(bugprone-reserved-identifier) */

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        Error err;
        Scenario *scenario = scenario_load(argv[i], NULL, &err);
        if (!scenario) {
            fprintf(stderr, "%s\n", err.text);
            return 1;
        }
        scenario_free(scenario);
    }
    return 0;
}
