#include "serve_layers.h"

#include "content/json.h"
#include "platform/files.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

static char *respell(Arena *texts, const char *prefix, const char *name, int (*change_case)(int))
{
    char *word = arena_alloc(texts, strlen(prefix) + strlen(name) + 1, 1);
    char *end = word + sprintf(word, "%s", prefix);
    for (; *name; name++) {
        *end++ = (char)(*name == '-' ? '_' : change_case(*name));
    }
    return word;
}

char *layer_variable(const Flag *flag, Arena *texts)
{
    return respell(texts, "MUSTER_", flag->name, toupper);
}

char *layer_key(const Flag *flag, Arena *texts)
{
    return respell(texts, "", flag->name, tolower);
}

static bool set_from_variable(const Flag *flag, char *value, Error *err)
{
    if (!flag->list) {
        return flag_set(flag, value, err);
    }
    for (char *item = value, *comma; item; item = comma) {
        if ((comma = strchr(item, ','))) {
            *comma++ = '\0';
        }
        if (!flag_set(flag, item, err)) {
            return false;
        }
    }
    return true;
}

bool layer_read_environment(const Flag *flags, size_t count, Arena *texts, Error *err)
{
    for (size_t i = 0; i < count; i++) {
        const char *variable = layer_variable(&flags[i], texts);
        const char *value = getenv(variable);
        if (value && *value && !set_from_variable(&flags[i], arena_copy_text(texts, value), err)) {
            error_add_context(err, "%s", variable);
            return false;
        }
    }
    return true;
}

/* The placeholder says whether the value is a path, ends in one, or may be a demo's name. */
static const char *place_beside(const char *config, const Flag *flag, const char *value,
                                Arena *texts)
{
    bool is_path =
        strcmp(flag->placeholder, "FILE") == 0 || strcmp(flag->placeholder, "FOLDER") == 0;
    bool is_source = strstr(flag->placeholder, "SCENARIO") != NULL;
    int folder_length = (int)platform_folder_length(config);
    const char *equals = strchr(value, '=');
    const char *path = equals && strchr(flag->placeholder, '=') ? equals + 1 : value;
    if (!(is_path || is_source) || folder_length == 0 || platform_path_is_absolute(path) ||
        strcmp(path, "-") == 0) {
        return arena_copy_text(texts, value);
    }
    size_t size = strlen(config) + strlen(value) + 1;
    char *placed = arena_alloc(texts, size, 1);
    snprintf(placed, size, "%.*s%.*s%s", (int)(path - value), value, folder_length, config, path);
    bool is_demo = is_source && !strpbrk(path, "/.") && access(placed + (path - value), F_OK) != 0;
    return is_demo ? arena_copy_text(texts, value) : placed;
}

static void set_text(const char *config, const Flag *flag, const Json *value, Arena *texts)
{
    Error err;
    if (!flag_set(flag, place_beside(config, flag, json_text(value, ""), texts), &err)) {
        json_fail(value, "%s", err.text);
    }
}

static void set_from_json(const char *config, const Flag *flag, Json *value, Arena *texts)
{
    if (flag->on) {
        *flag->on = json_bool(value, *flag->on);
    } else if (flag->integer) {
        *flag->integer = json_int(value, (int64_t)flag->least, (int64_t)flag->most, *flag->integer);
    } else if (flag->number) {
        *flag->number = json_number(value, flag->least, flag->most, *flag->number);
    } else if (flag->list && json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM (item, value) {
            set_text(config, flag, item, texts);
        }
    } else {
        set_text(config, flag, value, texts);
    }
}

bool layer_read_config(const char *path, const Flag *flags, uint32_t *lines, size_t count,
                       Arena *texts, Error *err)
{
    JsonReader *reader = json_reader_create();
    Json *root = json_parse_file(reader, path);
    for (size_t i = 0; i < count; i++) {
        Json *value = json_get(root, layer_key(&flags[i], texts));
        if (value) {
            lines[i] = value->line;
            set_from_json(path, &flags[i], value, texts);
        }
    }
    json_refuse_unknown_keys(root);
    bool valid = json_reader_check(reader, err);
    json_reader_destroy(reader);
    return valid;
}
