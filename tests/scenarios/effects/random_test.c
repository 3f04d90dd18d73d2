/* Random sets of rules give the same bits on any number of threads, and across a save. */
#include "field.h"

#include "common/hash.h"
#include "pool/pool.h"

enum {
    RULE_SETS = 24,
    TICKS = 120
};

static const char *const EVENTS_WITH_OTHER[] = {
    "'event': 'hit',",
    "'event': 'death',",
    "'event': 'strike',",
    "'event': 'kill',",
    "'event': 'signal',",
    "'event': 'near', 'by': {'within': 2, 'side': 'enemy'},",
    "'event': 'near', 'by': {'within': 1.5, 'tags': ['s']},",
};
static const char *const EVENTS_ALONE[] = {
    "'event': 'spawn',",
    "'event': 'goal',",
    "'event': 'wave',",
    "'event': 'every', 'interval': 0.4,",
    "'event': 'every', 'interval': 1,",
    "'event': 'enter', 'area': [20, 4, 6, 9],",
    "'event': 'leave', 'area': [10, 0, 6, 20],",
};
static const char *const SUBJECTS[] = {
    "'$self'",
    "{'side': 'enemy', 'within': 3}",
    "{'side': 'ally', 'within': 4, 'most': 2, 'order': 'random'}",
    "{'tags': ['t'], 'most': 1, 'order': 'weakest'}",
    "{'within': 2, 'in_view': true, 'health': {'below': 1}}",
    "'$other'",
};
static const char *const STEPS[] = {
    "'do': 'damage', 'amount': 9,",
    "'do': 'damage', 'kind': 'fire', 'amount': {'var': 'v', 'plus': 3},",
    "'do': 'heal', 'amount': 5,",
    "'do': 'apply', 'status': 's',",
    "'do': 'apply', 'status': 't', 'stacks': 2,",
    "'do': 'apply', 'status': 'u',",
    "'do': 'clear', 'status': 's',",
    "'do': 'add', 'var': 'v', 'amount': 2,",
    "'do': 'add', 'var': 'w', 'amount': 1,",
    "'do': 'morph', 'type': 'a',",
    "'do': 'morph', 'type': 'b',",
    "'do': 'morph', 'type': 'tower',",
    "'do': 'morph', 'type': 'hopper',",
    "'do': 'morph', 'type': 'c',",
    "'do': 'remove',",
    "'do': 'teleport', 'to': '$point',",
    "'do': 'teleport', 'to': [30, 10],",
    "'do': 'push', 'distance': 2,",
    "'do': 'convert',",
    "'do': 'signal', 'name': 'x',",
    "'do': 'cast', 'ability': 'zap', 'to': '$self',",
    "'do': 'attack_move', 'to': [25, 9],",
    "'do': 'cast', 'ability': 'zap', 'to': [24, 9], 'queue': true,",
    "'do': 'move', 'to': [20, 9], 'queue': true,",
    "'do': 'hold',",
};
static const char *const STEPS_ALONE[] = {
    "'do': 'spawn', 'type': 'c', 'radius': 1",
    "'do': 'spawn', 'type': 'tower', 'radius': 2",
    "'do': 'apply', 'status': 'u', 'team': '$self'",
    "'do': 'clear', 'status': 'u', 'team': '$self'",
    "'do': 'wave', 'delay': 1",
    "'do': 'set_cell', 'cell': '$self', 'to': 'wall'",
};
static const char *const CONDITIONS[] = {
    "{'chance': 0.5}",
    "{'chance': 0.1}",
    "{'chance': 0.3, 'health': {'below': 0.9}}",
    "{'chance': 0.5, 'vars': {'v': {'at_least': 3}}}",
    "{'chance': 0.5, 'count': {'within': 3, 'above': 2}}",
};

static uint32_t roll(uint64_t *dice, size_t sides)
{
    *dice = hash_mix(*dice, 1);
    return (uint32_t)(*dice % sides);
}

#define PICK(dice, list) (list)[roll(dice, COUNT_OF(list))]

static void write_steps(ByteWriter *out, uint64_t *dice, bool has_other)
{
    for (uint32_t left = 1 + roll(dice, 3); left > 0; left--) {
        write_format(out, "{'if': %s, ", PICK(dice, CONDITIONS));
        if (roll(dice, 8) == 0) {
            write_format(out, "%s},", PICK(dice, STEPS_ALONE));
            continue;
        }
        write_format(out, "%s ", PICK(dice, STEPS));
        write_format(out, "'units': %s, ", SUBJECTS[roll(dice, COUNT_OF(SUBJECTS) - !has_other)]);
        write_format(out, "'delay': %g},", roll(dice, 3) ? 0 : 0.3);
    }
}

/* Copies the text, with random steps for each ! and random hooks for each @. */
static void fill_in(ByteWriter *out, const char *text, uint64_t *dice)
{
    for (; *text; text++) {
        if (*text == '!') {
            write_steps(out, dice, false);
        } else if (*text != '@') {
            write_u8(out, (uint8_t)*text);
        }
        for (uint32_t left = *text == '@' ? roll(dice, 3) : 0; left > 0; left--) {
            bool has_other = roll(dice, 2);
            write_format(out, "{%s 'steps': [",
                         has_other ? PICK(dice, EVENTS_WITH_OTHER) : PICK(dice, EVENTS_ALONE));
            write_steps(out, dice, has_other);
            write_format(out, "], 'once': %s},", roll(dice, 6) ? "false" : "true");
        }
    }
    write_u8(out, 0);
}

static const char OUTLINE[] =
    "'map': {'size': [120, 60]}, 'teams': [{'name': 'blue'}, {'name': 'red'}],"
    "'vars': {'v': {'of': 'unit', 'rate': 1}, 'w': {'of': 'team'}},"
    "'statuses': {"
    "  's': {'duration': 1, 'stacks': 3, 'on': [@],"
    "        'modify': {'speed': {'times': 1.5}, 'hp': {'plus': 20}}},"
    "  't': {'duration': 0.5, 'tags': ['hidden', 'ghost'], 'disable': ['move', 'cast'], 'on': [@]},"
    "  'u': {'duration': 2, 'modify': {'range': {'plus': 2}, 'armor': {'plus': 3}}, 'on': [@]}},"
    "'abilities': {'zap': {'auto': true, 'target': 'point', 'range': 4, 'cast_time': 0.2,"
    "                      'cooldown': 1, 'steps': [!]}},"
    "'types': {"
    "  'a': {'base': 'soldier', 'vars': ['v'], 'abilities': ['zap'], 'detect': 2, 'on': [@]},"
    "  'b': {'base': 'brawler', 'fov': 200, 'on': [@],"
    "        'weapons': [{'range': 4, 'min_range': 1, 'while_moving': true}]},"
    "  'c': {'base': 'creep', 'vars': ['v'], 'on': [@]}},"
    "'routes': {'r': [[10, 9], [24, 9], [24, 12]]},"
    "'units': [{'type': 'a', 'team': 'blue', 'count': 30, 'area': [12, 4, 8, 10]},"
    "          {'type': 'dummy', 'team': 'blue', 'count': 1100, 'area': [60, 0, 60, 60]},"
    "          {'type': 'b', 'team': 'red', 'count': 30, 'area': [22, 4, 8, 10]}],"
    "'waves': [{'spawners': [{'type': 'c', 'team': 'red', 'route': 'r', 'count': 9,"
    "                         'interval': 0.2}]}, {'spawners': []}]}";

Test(random_rules, they_keep_their_hash_across_threads_and_saves)
{
    Error err;
    Pool *pool = pool_create(3, &err);
    size_t caused = 0;
    for (uint64_t seed = 1; seed <= RULE_SETS; seed++) {
        ByteWriter text = {0};
        fill_in(&text, OUTLINE, &(uint64_t){seed});
        const char *fog = seed % 2 ? "true" : "false";
        Scene *plain = scene_open("{'fog': %s, %s", fog, text.data),
              *twin = scene_open("{'fog': %s, %s", fog, text.data);
        twin->executor = pool_executor(pool);
        for (int tick = 1; tick <= TICKS; tick++) {
            scene_tick(plain);
            scene_tick(twin);
            cr_assert_eq(sim_world_hash(plain->world), sim_world_hash(twin->world),
                         "seed %d, tick %d: %s", (int)seed, tick, text.data);
            if (tick % 17 == 0) {
                save_and_load(twin);
            }
        }
        for (uint32_t i = 0; i < plain->events.count; i++) {
            caused += plain->events.items[i].rule != 0;
        }
        scene_close(plain);
        scene_close(twin);
        writer_free(&text);
    }
    pool_destroy(pool);
    cr_assert_gt(caused, 100 * RULE_SETS);
}
