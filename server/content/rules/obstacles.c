#include "rules/internal.h"

#include <string.h>

enum {
    DEFAULT_HP = 30,
    PLAIN_CELLS = 3
};

static const char *const PLAIN_NAMES[PLAIN_CELLS] = {
    [CELL_FLOOR] = "floor", [CELL_WALL] = "wall", [CELL_VOID] = "void"};

static uint32_t list_obstacle_names(const SimRules *rules, const char **names)
{
    for (uint32_t i = 0; i < rules->obstacle_count; i++) {
        names[i] = rules->obstacles[i].name;
    }
    return rules->obstacle_count;
}

Cell cell_read(const Loader *loader, const Json *value)
{
    const char *names[PLAIN_CELLS + CELL_MAX_OBSTACLE_TYPES + CELL_MAX_TERRAINS];
    memcpy(names, PLAIN_NAMES, sizeof PLAIN_NAMES);
    uint32_t count = PLAIN_CELLS + list_obstacle_names(&loader->defs->rules, names + PLAIN_CELLS);
    uint32_t terrains = loader->defs->terrain_count - 1;
    memcpy(names + count, loader->defs->terrains + 1, terrains * sizeof *names);
    uint32_t index = json_choice(value, terrains ? "terrain or kind of cell" : "kind of cell",
                                 names, count + terrains, 0);
    if (index >= count) {
        return cell_make(CELL_FLOOR, index - count + 1);
    }
    return index < PLAIN_CELLS ? (Cell)index : cell_make(CELL_OBSTACLE, index - PLAIN_CELLS);
}

/* The first type is always "obstacle", the map's `o`, which a scenario may redefine. */
static SimObstacleType *find_or_add(Loader *loader, const Json *entry)
{
    SimRules *rules = &loader->defs->rules;
    for (uint32_t i = 0; i < PLAIN_CELLS; i++) {
        if (strcmp(entry->key, PLAIN_NAMES[i]) == 0) {
            json_fail(entry, "\"%s\" is a kind of cell already", entry->key);
        }
    }
    for (uint32_t i = 0; i < rules->obstacle_count; i++) {
        if (strcmp(entry->key, rules->obstacles[i].name) == 0) {
            return &rules->obstacles[i];
        }
    }
    if (rules->obstacle_count == CELL_MAX_OBSTACLE_TYPES) {
        json_fail(entry, "too many obstacle types: the limit is %d", CELL_MAX_OBSTACLE_TYPES);
        return rules->obstacles;
    }
    rules->obstacles[rules->obstacle_count].name = loader_copy_name(loader, entry, entry->key);
    return &rules->obstacles[rules->obstacle_count++];
}

static void read_type(Loader *loader, Json *entry)
{
    const char *names[CELL_MAX_OBSTACLE_TYPES];
    uint32_t count = list_obstacle_names(&loader->defs->rules, names);
    SimObstacleType *type = find_or_add(loader, entry);
    Json *seeds = json_get(entry, "seeds"), *chance = json_get(entry, "chance");
    type->hp = (int32_t)json_int(json_get(entry, "hp"), 1, 1000000000, DEFAULT_HP);
    type->seed = (uint8_t)json_choice(seeds, "obstacle type", names, count, 0);
    type->seed_chance = (float)json_number(chance, 0, 1, seeds ? 1 : 0);
    if (!seeds) {
        json_fail(chance, "this needs \"seeds\", the obstacle type that grows");
    }
}

static void read_legend(Loader *loader)
{
    JSON_EACH_MEMBER (entry, json_get(json_get(loader->root, "map"), "legend")) {
        unsigned char letter = (unsigned char)entry->key[0];
        if (letter < ' ' || letter > '~' || entry->key[1]) {
            json_fail(entry, "a legend's key is one printable ASCII character");
            return;
        }
        Cell cell = loader->legend[letter] = cell_read(loader, entry);
        if (cell_terrain(cell) > 0) {
            loader->defs->terrain_letters[cell_terrain(cell)] = (char)letter;
        }
    }
}

void rules_read_obstacles(Loader *loader)
{
    SimRules *rules = &loader->defs->rules;
    rules->obstacles =
        arena_alloc(loader->arena, CELL_MAX_OBSTACLE_TYPES, sizeof *rules->obstacles);
    rules->obstacles[rules->obstacle_count++] =
        (SimObstacleType){.name = "obstacle", .hp = DEFAULT_HP};
    /* All are named before any is read, so that one may seed a later one. */
    Json *obstacles = json_get(loader->root, "obstacles");
    JSON_EACH_MEMBER (entry, obstacles) {
        find_or_add(loader, entry);
    }
    JSON_EACH_MEMBER (entry, obstacles) {
        read_type(loader, entry);
    }
    read_legend(loader);
}
