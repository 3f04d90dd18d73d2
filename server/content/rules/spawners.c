#include "rules/internal.h"

enum {
    MAX_WAVES = 10000
};

static void read_spawner(Loader *loader, Json *entry, uint32_t wave)
{
    SimRules *rules = &loader->defs->rules;
    SimSpawner *spawner = &rules->spawners[rules->spawner_count++];
    spawner->spawn = loader_spawn(loader, entry, &spawner->area);
    spawner->wave = wave;
    spawner->start = loader_ticks(loader, json_get(entry, "start"), 0);
    spawner->interval = u32_max(loader_ticks(loader, json_get(entry, "interval"), 1), 1);
    spawner->batch = (uint32_t)json_int(json_get(entry, "batch"), 1, SIM_MAX_BATCH, 1);
    spawner->count = (uint32_t)json_int(wave ? json_need(entry, "count") : json_get(entry, "count"),
                                        0, INT32_MAX, SIM_ENDLESS);
    spawner->max_alive =
        (uint32_t)json_int(json_get(entry, "max_alive"), 0, INT32_MAX, SIM_ENDLESS);
    creep_read(loader, entry, &spawner->spawn, spawner->area, true);
}

static void read_wave(Loader *loader, Json *entry)
{
    SimRules *rules = &loader->defs->rules;
    SimWave *wave = &rules->waves[rules->wave_count++];
    Json *time = json_get(entry, "time"), *delay = json_get(entry, "delay");
    if (time) {
        json_fail(delay, "give \"time\" or \"delay\", not both");
    }
    wave->timed = time != NULL;
    wave->start = loader_ticks(loader, time ? time : delay, 0);
    wave->reward = price_read(loader, json_get(entry, "reward"), SIM_MAX_GOLD, false);
    if (rules->wave_count > 1 && wave[-1].timed && wave->start < wave[-1].start) {
        json_fail(time, "waves begin in order, and the one before this is later");
    }
    JSON_EACH_ITEM (spawner, json_need(entry, "spawners")) {
        read_spawner(loader, spawner, rules->wave_count);
    }
}

void spawners_read(Loader *loader)
{
    SimRules *rules = &loader->defs->rules;
    Json *spawners = json_get(loader->root, "spawners"), *waves = json_get(loader->root, "waves");
    size_t total = json_count(spawners);
    JSON_EACH_ITEM (wave, waves) {
        total += json_count(json_get(wave, "spawners"));
    }
    if (total > SIM_MAX_SPAWNERS || json_count(waves) > MAX_WAVES) {
        json_fail(waves ? waves : spawners, "the limits are %d spawners and %d waves",
                  SIM_MAX_SPAWNERS, MAX_WAVES);
        return;
    }
    rules->spawners = arena_alloc(loader->arena, total, sizeof *rules->spawners);
    rules->waves = arena_alloc(loader->arena, json_count(waves), sizeof *rules->waves);
    JSON_EACH_ITEM (entry, spawners) {
        read_spawner(loader, entry, 0);
    }
    JSON_EACH_ITEM (entry, waves) {
        read_wave(loader, entry);
    }
}
