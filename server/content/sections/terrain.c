/* Terrains, and the movement classes that they name. */
#include "sections/sections.h"

#include <string.h>

static const char *const CELL_NAMES[] = {"wall", "void", "obstacle", "building"};

void terrain_set_standard(SimDefs *defs)
{
    defs->terrains[0] = "floor";
    defs->terrain_count = 1;
    defs->classes[CLASS_GROUND] = (MoveClass){.name = "ground", .speeds = {1}};
    defs->classes[CLASS_AIR] = (MoveClass){.name = "air", .speeds = {1}, .flies = true};
    defs->class_count = 2;
}

static uint32_t find_or_add_class(Loader *loader, const Json *entry)
{
    SimDefs *defs = loader->defs;
    for (uint32_t i = 0; i < defs->class_count; i++) {
        if (strcmp(defs->classes[i].name, entry->key) == 0) {
            return i;
        }
    }
    if (defs->class_count == CLASS_MAX_COUNT) {
        json_fail(entry, "too many movement classes: the limit is %d, ground and air included",
                  CLASS_MAX_COUNT);
        return CLASS_GROUND;
    }
    defs->classes[defs->class_count].name = loader_copy_name(loader, entry, entry->key);
    return defs->class_count++;
}

static uint32_t add_terrain(Loader *loader, const Json *entry)
{
    SimDefs *defs = loader->defs;
    for (size_t i = 0; i < COUNT_OF(CELL_NAMES); i++) {
        if (strcmp(entry->key, CELL_NAMES[i]) == 0) {
            json_fail(entry, "\"%s\" is a kind of cell already", entry->key);
        }
    }
    if (json_find(json_get(loader->root, "obstacles"), entry->key)) {
        json_fail(entry, "\"%s\" is an obstacle type already", entry->key);
    }
    if (defs->terrain_count == CELL_MAX_TERRAINS) {
        json_fail(entry, "too many terrains: the limit is %d", CELL_MAX_TERRAINS - 1);
        return 0;
    }
    defs->terrains[defs->terrain_count] = loader_copy_name(loader, entry, entry->key);
    defs->classes[CLASS_AIR].speeds[defs->terrain_count] = 1;
    return defs->terrain_count++;
}

/* "floor" may be listed too, to let further classes onto it. */
static void read_terrain(Loader *loader, Json *entry)
{
    bool is_floor = strcmp(entry->key, "floor") == 0;
    uint32_t terrain = is_floor ? 0 : add_terrain(loader, entry);
    JSON_EACH_MEMBER (factor, entry) {
        uint32_t moves = find_or_add_class(loader, factor);
        float speed = (float)json_number(factor, CLASS_LEAST_SPEED, CLASS_MOST_SPEED, 1);
        if (is_floor && moves <= CLASS_AIR) {
            json_fail(factor,
                      "\"floor\" is a kind of cell already, on which %s has speed 1; it can only "
                      "take further classes",
                      factor->key);
        }
        loader->defs->classes[moves].speeds[terrain] = speed;
    }
}

void terrain_read(Loader *loader)
{
    JSON_EACH_MEMBER (entry, json_get(loader->root, "terrain")) {
        read_terrain(loader, entry);
    }
}

uint8_t terrain_read_class(const Loader *loader, const Json *value)
{
    const char *names[CLASS_MAX_COUNT];
    for (uint32_t i = 0; i < loader->defs->class_count; i++) {
        names[i] = loader->defs->classes[i].name;
    }
    return (uint8_t)json_choice(value, "movement class", names, loader->defs->class_count,
                                CLASS_GROUND);
}

static bool class_is_used(const SimDefs *defs, uint32_t moves)
{
    bool used = moves <= CLASS_AIR;
    for (uint32_t type = 0; type < defs->type_count && !used; type++) {
        used = defs->types[type].moves == moves;
    }
    return used;
}

/* Water may well be left without ships, so an unused class is not enough for a warning. */
static void check_factor(const Json *factor, const char *const *used, size_t count)
{
    const char *nearest = name_nearest(factor->key, used, count);
    bool is_alone = factor->parent->first == factor && !factor->next &&
                    strcmp(factor->parent->key, "floor") != 0;
    if (nearest && strcmp(nearest, factor->key) != 0) {
        json_warn(factor, "no type moves by \"%s\"; did you mean \"%s\"?", factor->key, nearest);
    } else if (!nearest && is_alone && json_number(factor, 0, CLASS_MOST_SPEED, 1) != 1) {
        json_warn(
            factor,
            "no type moves by \"%s\", so only fliers can enter \"%s\"; walkers move by \"ground\"",
            factor->key, factor->parent->key);
    }
}

/* Naming a class makes it, so a misspelt one would close its terrain without a word. */
void terrain_check_classes(const Loader *loader)
{
    if (json_reader_failed(loader->reader)) {
        return;
    }
    const char *used[CLASS_MAX_COUNT];
    size_t count = 0;
    for (uint32_t moves = 0; moves < loader->defs->class_count; moves++) {
        if (class_is_used(loader->defs, moves)) {
            used[count++] = loader->defs->classes[moves].name;
        }
    }
    JSON_EACH_MEMBER (entry, json_get(loader->root, "terrain")) {
        JSON_EACH_MEMBER (factor, entry) {
            check_factor(factor, used, count);
        }
    }
}
