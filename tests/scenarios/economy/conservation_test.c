/*
 * Random orders and deaths, with a ledger that is kept from what the world shows and from what each
 * command should cost. MUSTER_TEST_SEEDS runs more of them.
 */
#include "village.h"

#include "common/hash.h"
#include "pool/pool.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 1500,
    MOST_SLOTS = 1400,
    BYSTANDERS = 1030, /* so that workers think in more than one block */
    TREES = 24,
    RESOURCES = 2
};

/* Where every unit of a resource is, but for what teams have. */
typedef struct Holding {
    SimUnitId id;
    SimTypeId type;
    bool is_site;
    int32_t hp, load[RESOURCES], stock[RESOURCES], invested[RESOURCES];
} Holding;

typedef struct Trial {
    Scene *scene, *twin;
    uint64_t random;
    SimVarId vars[RESOURCES];
    Holding before[MOST_SLOTS];
    int64_t gone[RESOURCES]; /* spent for good, or destroyed with its holder */
    uint32_t events_read;
} Trial;

static uint32_t draw(Trial *trial, uint32_t bound)
{
    trial->random = hash_mix(trial->random, 1);
    return (uint32_t)(trial->random >> 32) % bound;
}

static Vec2 tree_place(int i)
{
    return cell_centre(14 + i % 4, 14 + i / 4);
}

static Scene *open_trial(uint32_t seed)
{
    char more[64], units[1024];
    snprintf(more, sizeof more, "'seed': %u, 'fog': %s,", seed, seed % 2 ? "true" : "false");
    snprintf(units, sizeof units,
             HALL MINE UNIT("mine", "mine", "nature", 12, 3) UNIT(
                 "mine", "mine", "nature", 20,
                 6) "{'type': 'peon', 'team': 'blue', 'count': 2, 'area': [8, 7, 4, 6]},"
                    "{'type': 'speck', 'team': 'nature', 'count': %d, 'area': [28, 0, 12, 20]},"
                    "{'type': 'peon', 'team': 'blue', 'count': 6, 'area': [8, 7, 4, 6]}",
             seed % 4 ? 0 : BYSTANDERS);
    Scene *scene = village_open(300, 100, more,
                                "'speck': {'base': 'dummy', 'radius': 0.1, 'sight': 0}", units);
    for (int i = 0; i < TREES; i++) {
        plant(scene, (int)tree_place(i).x, (int)tree_place(i).y);
    }
    scene_tick(scene);
    return scene;
}

static int32_t price_of(const Trial *trial, SimTypeId type, int resource)
{
    return sim_value_of(sim_defs(trial->scene->world)->types[type].economy.cost,
                        trial->vars[resource]);
}

static void take_stock(const Trial *trial, Holding *holdings)
{
    const SimWorld *world = trial->scene->world;
    cr_assert_leq(sim_slot_end(world), MOST_SLOTS);
    memset(holdings, 0, sim_slot_end(world) * sizeof *holdings);
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        if (sim_unit_view(world, slot, &unit) && !unit.dead) {
            Holding *one = &holdings[slot];
            *one = (Holding){unit.id, unit.type, sim_unit_work_left(world, slot), .hp = unit.hp};
            for (int r = 0; r < RESOURCES; r++) {
                one->load[r] = sim_unit_load(world, slot, trial->vars[r]);
                one->stock[r] = sim_unit_stock(world, slot, trial->vars[r]);
                one->invested[r] = one->is_site ? price_of(trial, unit.type, r) : 0;
            }
        }
    }
    for (uint32_t i = 0; i < sim_trainer_count(world); i++) {
        SimTrainingView queue;
        Holding *trainer = &holdings[sim_trainer_view(world, i, &queue)];
        for (uint32_t k = 0; k < queue.count * RESOURCES; k++) {
            trainer->invested[k % RESOURCES] +=
                price_of(trial, queue.queue[k / RESOURCES], (int)k % RESOURCES);
        }
    }
}

static int64_t total_of(const Trial *trial, int resource)
{
    const SimWorld *world = trial->scene->world;
    int32_t banked;
    sim_shared_var(world, trial->vars[resource], BLUE, 0, &banked);
    int64_t total = banked + trial->gone[resource];
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        const Holding *one = &trial->before[slot];
        total += one->load[resource] + one->stock[resource] + one->invested[resource];
    }
    for (int i = 0; i < TREES; i++) {
        total += sim_cell_stock(world, tree_place(i), trial->vars[resource]);
    }
    return total;
}

/* Damage is the first thing in its tick, so a victim dies with what it had before that. */
static void enter_events(Trial *trial)
{
    const Scene *scene = trial->scene;
    for (; trial->events_read < scene->events.count; trial->events_read++) {
        const SimEvent *event = &scene->events.items[trial->events_read];
        SimSlot slot = sim_unit_slot(scene->world, event->unit);
        const Holding *had = &trial->before[slot];
        SimUnitView unit;
        bool recruited = event->kind == SIM_EVENT_SPAWN &&
                         sim_unit_view(scene->world, slot, &unit) &&
                         unit.type == type_id(scene, "peon");
        for (int r = 0; r < RESOURCES; r++) {
            trial->gone[r] += event->kind == SIM_EVENT_DEATH
                                  ? had->load[r] + had->stock[r] + had->invested[r]
                              : event->kind == SIM_EVENT_FINISH ? price_of(trial, event->index, r)
                              : recruited                       ? price_of(trial, unit.type, r)
                                                                : 0;
        }
    }
}

/* Half the price for all its health. Nothing else heals, and damage is always fatal or a wound. */
static void enter_repairs(Trial *trial, const Holding *now, SimUnitId wounded)
{
    for (SimSlot slot = 1; slot < sim_slot_end(trial->scene->world); slot++) {
        const Holding *had = &trial->before[slot];
        int64_t whole = 2 * (int64_t)sim_defs(trial->scene->world)->types[had->type].hp;
        int32_t from = had->hp - (had->id == wounded ? had->hp / 2 : 0);
        for (int r = 0; had->id && had->id == now[slot].id && !had->is_site && r < RESOURCES; r++) {
            int64_t price = price_of(trial, had->type, r);
            trial->gone[r] += price * now[slot].hp / whole - price * from / whole;
        }
    }
}

/* Any unit but a bystander; of that type, if one is given. It may find none. */
static const Holding *pick(Trial *trial, const char *type)
{
    const Holding *picked = &trial->before[0];
    SimTypeId wanted = type_id(trial->scene, type ? type : "speck");
    for (uint32_t slot = 1, seen = 0; slot < sim_slot_end(trial->scene->world); slot++) {
        const Holding *one = &trial->before[slot];
        if (one->id && (one->type == wanted) == (type != NULL) && draw(trial, ++seen) == 0) {
            picked = one;
        }
    }
    return picked;
}

static SimCommand random_command(Trial *trial, SimUnitId *units)
{
    static const char *const BUILT[] = {"hall", "mill", "farm", "forge"};
    static const SimCommandKind KINDS[] = {
        SIM_COMMAND_GATHER, SIM_COMMAND_GATHER, SIM_COMMAND_GATHER, SIM_COMMAND_GATHER,
        SIM_COMMAND_BUILD,  SIM_COMMAND_BUILD,  SIM_COMMAND_REPAIR, SIM_COMMAND_REPAIR,
        SIM_COMMAND_TRAIN,  SIM_COMMAND_TRAIN,  SIM_COMMAND_CANCEL, SIM_COMMAND_STOP,
        SIM_COMMAND_RALLY,  SIM_COMMAND_DAMAGE};
    SimCommand command = from_blue(KINDS[draw(trial, COUNT_OF(KINDS))]);
    command.units = units;
    command.unit_count = 1 + draw(trial, 2);
    command.queue = draw(trial, 4) == 0;
    command.point = tree_place((int)draw(trial, TREES));
    units[0] = pick(trial, "peon")->id;
    units[1] = pick(trial, "peon")->id;
    if (command.kind == SIM_COMMAND_GATHER || command.kind == SIM_COMMAND_REPAIR) {
        bool at_mine = command.kind == SIM_COMMAND_GATHER && draw(trial, 3);
        command.target = draw(trial, 3) ? pick(trial, at_mine ? "mine" : NULL)->id : 0;
    } else if (command.kind == SIM_COMMAND_BUILD) {
        command.type = type_id(trial->scene, BUILT[draw(trial, COUNT_OF(BUILT))]);
        command.point = vec2((float)draw(trial, 20), (float)draw(trial, 20));
    } else if (command.kind == SIM_COMMAND_TRAIN || command.kind == SIM_COMMAND_RALLY) {
        bool research = draw(trial, 4) == 0;
        command.type = type_id(trial->scene, research ? "sharpen" : "peon");
        units[0] = pick(trial, research ? "forge" : "hall")->id;
    } else if (command.kind != SIM_COMMAND_STOP) {
        const Holding *victim = pick(trial, NULL);
        units[0] = victim->id;
        command.unit_count = 1;
        command.team = command.kind == SIM_COMMAND_DAMAGE ? SIM_NO_TEAM : BLUE;
        command.value = draw(trial, 3) ? victim->hp : victim->hp / 2;
    }
    return command;
}

/* Supply is recounted here, from the units and the queues. */
static void check_supply(const Trial *trial)
{
    const SimWorld *world = trial->scene->world;
    SimVarId food = var_id(trial->scene, "food");
    int32_t provided = 0, used = 0;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        const Holding *one = &trial->before[slot];
        const SimEconomy *economy = &sim_defs(world)->types[one->type].economy;
        provided += one->id && !one->is_site ? sim_value_of(economy->provides, food) : 0;
        used += one->id ? sim_value_of(economy->uses, food) : 0;
    }
    for (uint32_t i = 0; i < sim_trainer_count(world); i++) {
        SimTrainingView queue;
        sim_trainer_view(world, i, &queue);
        used += queue.queue[0] == type_id(trial->scene, "peon") ? (int32_t)queue.count : 0;
    }
    if (food_of(trial->scene) != int_min(provided, 12) - used) {
        cr_assert_fail("at tick %u the food is wrong", now(trial->scene));
    }
}

/* The twin runs on threads, and goes through a save now and then. */
static void play_tick(Trial *trial)
{
    static Holding now[MOST_SLOTS];
    SimUnitId units[2], wounded = 0;
    if (draw(trial, 8) == 0) {
        SimCommand command = random_command(trial, units);
        wounded = command.kind == SIM_COMMAND_DAMAGE ? units[0] : 0;
        ARRAY_PUSH(&trial->scene->commands, command);
        ARRAY_PUSH(&trial->twin->commands, command);
    }
    scene_tick(trial->scene);
    scene_tick(trial->twin);
    if (draw(trial, 60) == 0) {
        save_and_load(trial->twin);
    }
    take_stock(trial, now);
    enter_events(trial);
    enter_repairs(trial, now, wounded);
    memcpy(trial->before, now, sim_slot_end(trial->scene->world) * sizeof *now);
}

static void run_trial(uint32_t seed, Pool *pool, size_t *seen)
{
    static Trial trial;
    trial = (Trial){open_trial(seed), open_trial(seed), .random = seed};
    trial.twin->executor = pool_executor(pool);
    trial.vars[1] = var_id(trial.scene, "wood");
    trial.events_read = trial.scene->events.count;
    take_stock(&trial, trial.before);
    const int64_t all[RESOURCES] = {300 + 3 * 95, 100 + TREES * 12};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        play_tick(&trial);
        check_supply(&trial);
        for (int r = 0; r < RESOURCES; r++) {
            if (total_of(&trial, r) != all[r]) {
                cr_assert_fail("seed %u, tick %u: resource %d is off by %d", seed, now(trial.scene),
                               r, (int)(total_of(&trial, r) - all[r]));
            }
        }
        if (tick % 10 == 0 &&
            sim_world_hash(trial.scene->world) != sim_world_hash(trial.twin->world)) {
            cr_assert_fail("seed %u, tick %u: the twin differs", seed, now(trial.scene));
        }
    }
    for (uint32_t i = 0; i < trial.scene->events.count; i++) {
        seen[trial.scene->events.items[i].kind]++;
    }
    scene_close(trial.scene);
    scene_close(trial.twin);
}

Test(conservation, nothing_is_lost_or_made_whatever_dies_and_whenever_it_is_saved)
{
    const char *wanted = getenv("MUSTER_TEST_SEEDS");
    uint32_t seeds = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 12;
    size_t seen[SIM_EVENT_KIND_COUNT] = {0};
    Error err;
    Pool *pool = pool_create(3, &err);
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        run_trial(seed, pool, seen);
    }
    pool_destroy(pool);
    cr_log_info("%zu deliveries, %zu deaths, %zu sites and researches", seen[SIM_EVENT_DELIVER],
                seen[SIM_EVENT_DEATH], seen[SIM_EVENT_FINISH]);
    cr_assert(seen[SIM_EVENT_DELIVER] > 10 * seeds && seen[SIM_EVENT_DEATH] > 4 * seeds &&
              seen[SIM_EVENT_FINISH] > seeds);
}
