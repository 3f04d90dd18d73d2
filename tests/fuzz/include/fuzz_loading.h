/* For targets that load scenarios, from memory alone. They need INTERNALS server/content. */
#pragma once

#include "content/scenario.h"
#include "inputs/inputs.h"
#include "scenarios/built_in.h"

#include <stdlib.h>
#include <string.h>

/* Aborts unless the bundle gives sound definitions or a reason why not. */
static inline void fuzz_load_bundle(const void *bytes, size_t size)
{
    ByteReader in = reader_over(bytes, size);
    Error err = {""};
    Scenario *scenario = scenario_read_bundle(&in, &err);
    bool sound = scenario || (err.text[0] && !strchr(err.text, '\n'));
    const SimDefs *defs = scenario ? scenario_defs(scenario) : &(SimDefs){0};
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        const SimSpawn *spawn = &defs->placements[i].spawn;
        sound &= spawn->type < defs->type_count && spawn->team < defs->team_count &&
                 spawn->route < defs->route_count && spawn->name < defs->name_count &&
                 cells_contain(&defs->map, (int)spawn->at.x, (int)spawn->at.y);
    }
    for (int i = 0; i < defs->map.width; i++) {
        sound &= cell_kind(cells_at(&defs->map, i, i % defs->map.height)) < CELL_BUILDING;
    }
    if (!sound) {
        abort();
    }
    scenario_free(scenario);
}

/*
 * Form feeds split the input into files named "a", "b" and so on. The first is the scenario, unless
 * `scenario` gives one.
 */
static inline void fuzz_load_files(const char *scenario, const uint8_t *data, size_t size)
{
    /* A map needs few types, and compiling all the built-in ones would take most of the time. */
    static const char few_types[] =
        "{\"brains\": {\"a\": {\"states\": {\"a\": {\"do\": \"route\"}}}},"
        "\"types\": {\"creep\": {}, \"dummy\": {}}}";
    ScenarioInputs inputs = {.types = reader_over(BUILT_IN_TYPES.bytes, BUILT_IN_TYPES.size)};
    if (scenario) {
        inputs.types = reader_over(few_types, strlen(few_types));
        sources_add(&inputs.sources, "scenario", scenario, strlen(scenario));
    }
    for (char name[] = "a"; name[0] <= 'z'; name[0]++) {
        const uint8_t *end = size ? memchr(data, '\f', size) : NULL;
        size_t length = end ? (size_t)(end - data) : size;
        sources_add(&inputs.sources, name, data, length);
        if (!end) {
            break;
        }
        data += length + 1;
        size -= length + 1;
    }
    ByteWriter bundle = {0};
    inputs_pack(&inputs, &bundle);
    fuzz_load_bundle(bundle.data, bundle.size);
    writer_free(&bundle);
    inputs_free(&inputs);
}
