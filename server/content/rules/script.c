/* The script: steps that run at set times, for nobody. */
#include "common/sort.h"
#include "rules/internal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_STEPS = 1000000
};

void script_read(Loader *loader)
{
    SimRules *rules = &loader->defs->rules;
    Json *script = json_limit(json_get(loader->root, "script"), MAX_STEPS, "steps");

    /* Steps are read in the file's order, for the sake of mistakes, into their places in time. */
    uint32_t count = 0;
    uint64_t *keys = memory_alloc(2 * (size_t)json_count(script), sizeof *keys);
    JSON_EACH_ITEM (entry, script) {
        keys[count] = (uint64_t)loader_ticks(loader, json_get(entry, "time"), 0) << 32 | count;
        count++;
    }
    uint64_t *places = keys + count;
    sort_keys(keys, places, count);
    for (uint32_t i = 0; i < count; i++) {
        places[sort_key_index(keys[i])] = i;
    }
    rules->steps = arena_alloc(loader->arena, count, sizeof *rules->steps);
    JSON_EACH_ITEM (entry, script) {
        uint64_t place = places[rules->step_count];
        SimScriptStep *step = &rules->steps[place];
        step->tick = (uint32_t)(keys[place] >> 32);
        char label[32];
        snprintf(label, sizeof label, "script[%u]", rules->step_count);
        step->step = step_read(&(RuleScope){loader, .where = "the script", .label = label,
                                            .tag = SIM_SCRIPT_TAG + rules->step_count++},
                               entry);
    }
    free(keys);
}
