#include "scenario/digest.h"

#include "common/hash.h"
#include "common/integer.h"
#include "json/internal.h"

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

/* Layout, comments and the order of an object's members make no difference. */
static uint64_t hash_value(const Json *value)
{
    if (!value) {
        return 0;
    }
    uint64_t hash = value->key ? hash_text(value->kind, value->key) : value->kind;
    switch (value->kind) {
    case JSON_BOOL:
        return hash_mix(hash, value->truth);
    case JSON_NUMBER:
        return hash_bytes(hash, &value->number, sizeof value->number);
    case JSON_TEXT:
        return hash_text(hash, value->text);
    case JSON_ARRAY:
    case JSON_OBJECT:
        for (const Json *each = value->first; each; each = each->next) {
            hash = each->key ? hash + hash_value(each) : hash_mix(hash, hash_value(each));
        }
        return hash_mix(hash, 0);
    default:
        return hash;
    }
}

const char *const START_KEYS[] = {"seed", "units", "vars", "lives", "gold"};

static uint64_t hash_start(Json *root, const char *key)
{
    uint64_t hash = hash_value(json_find(root, key));
    JSON_EACH_ITEM (team, json_get(root, "teams")) {
        hash = hash_mix(hash, hash_value(json_find(team, key)));
    }
    return hash;
}

ScenarioDigest digest_make(const ScenarioInputs *inputs, Json *root)
{
    ScenarioDigest digest = {.files = hash_mix(inputs->has_seed, inputs->seed)};
    for (size_t i = 0; i < START_KEY_COUNT; i++) {
        digest.start[i] = hash_start(root, START_KEYS[i]);
    }
    for (uint32_t i = 0; i < inputs->sources.count; i++) {
        digest.files =
            hash_bytes(digest.files, inputs->sources.list[i]->bytes, inputs->sources.list[i]->size);
    }
    for (uint32_t i = 0; i < inputs->overrides.count; i++) {
        digest.files = hash_text(digest.files, inputs->overrides.items[i]);
    }
    JSON_EACH_ITEM (step, json_get(root, "script")) {
        const Json *time = json_get(step, "time");
        ARRAY_PUSH(&digest.steps,
                   (StepDigest){json_is(time, JSON_NUMBER) ? time->number : 0, hash_value(step)});
    }
    return digest;
}
