/* What a bot does with its turn: enough to load a server as a person would, with no claim to skill.
 */
#include "bot.h"

#include "common/hash.h"
#include "common/vec2.h"

static const double TURN_SECONDS = 2;
static const Vec2 SCREEN = {64, 36};

enum {
    BUILD_TRIES = 20,
    BUILD_REACH = 8
};

static uint32_t random_below(Bot *bot, uint32_t limit)
{
    bot->dice = hash_mix(bot->dice, limit);
    return (uint32_t)(bot->dice >> 32) % limit;
}

void bot_read_units(Bot *bot)
{
    uint32_t count;
    while ((count = muster_units(bot->client, bot->units.items, bot->units.capacity,
                                 sizeof(MusterUnit))) > bot->units.capacity) {
        ARRAY_RESERVE(&bot->units, count);
    }
    bot->units.count = count;
}

static void give(Bot *bot, MusterOrder order)
{
    order.size = sizeof order;
    bot->orders += muster_order(bot->client, &order) != 0;
}

static MusterType type_of(const Bot *bot, uint32_t index)
{
    MusterType type = {.size = sizeof type};
    muster_type(bot->client, index, &type);
    return type;
}

/* One of those on the given teams, at random. */
static const MusterUnit *any_unit(Bot *bot, uint32_t teams)
{
    uint32_t start = bot->units.count ? random_below(bot, bot->units.count) : 0;
    for (uint32_t i = 0; i < bot->units.count; i++) {
        const MusterUnit *unit = &bot->units.items[(start + i) % bot->units.count];
        if (teams >> unit->team & 1 && !(unit->flags & MUSTER_UNIT_DEAD)) {
            return unit;
        }
    }
    return NULL;
}

static Vec2 any_floor(Bot *bot, const MusterMatch *match)
{
    uint32_t cell = random_below(bot, match->width * match->height);
    for (int tries = 0; tries < 100 && muster_cells(bot->client)[cell] != MUSTER_FLOOR; tries++) {
        cell = random_below(bot, match->width * match->height);
    }
    uint32_t x = cell % match->width, y = cell / match->width;
    return vec2((float)x + 0.5f, (float)y + 0.5f);
}

static void train(Bot *bot, const MusterUnit *unit, const MusterType *type, int32_t *gold)
{
    MusterTraining training = {.size = sizeof training};
    uint32_t wanted = type->trains[random_below(bot, type->train_count)];
    int32_t cost = type_of(bot, wanted).cost;
    muster_training(bot->client, unit->id, &training);
    if (training.count == 0 && cost <= *gold) {
        *gold -= cost;
        give(bot, (MusterOrder){
                      .kind = MUSTER_TRAIN, .units = &unit->id, .unit_count = 1, .type = wanted});
    }
}

/* Sends those on its screen toward the goal, and keeps the buildings there busy. */
static void command(Bot *bot, Vec2 centre, Vec2 goal, int32_t gold)
{
    bot->selection.count = 0;
    for (uint32_t i = 0; i < bot->units.count; i++) {
        const MusterUnit *unit = &bot->units.items[i];
        if (!(unit->flags & MUSTER_UNIT_MINE) || fabsf(unit->x - centre.x) > SCREEN.x / 2 ||
            fabsf(unit->y - centre.y) > SCREEN.y / 2) {
            continue;
        }
        MusterType type = type_of(bot, unit->type);
        if (type.train_count > 0) {
            train(bot, unit, &type, &gold);
        } else if (type.speed > 0) {
            ARRAY_PUSH(&bot->selection, unit->id);
        }
    }
    if (bot->selection.count > 0) {
        give(bot, (MusterOrder){.kind = MUSTER_ATTACK_MOVE,
                                .units = bot->selection.items,
                                .unit_count = bot->selection.count,
                                .x = goal.x,
                                .y = goal.y});
    }
}

static void build_near(Bot *bot, const MusterTeam *team, Vec2 centre)
{
    uint32_t type = team->builds[random_below(bot, team->build_count)];
    for (int tries = 0; tries < BUILD_TRIES; tries++) {
        float x = centre.x + (float)random_below(bot, 2 * BUILD_REACH + 1) - BUILD_REACH;
        float y = centre.y + (float)random_below(bot, 2 * BUILD_REACH + 1) - BUILD_REACH;
        if (muster_can_build(bot->client, type, x, y, NULL)) {
            give(bot, (MusterOrder){.kind = MUSTER_BUILD, .type = type, .x = x, .y = y});
            return;
        }
    }
}

void bot_play(Bot *bot, double now)
{
    MusterMatch match = {.size = sizeof match};
    if (now < bot->next_turn || !muster_match(bot->client, &match) ||
        match.phase != MUSTER_RUNNING) {
        return;
    }
    MusterTeam team = {.size = sizeof team};
    bool plays = muster_team(bot->client, match.team, &team);
    bot_read_units(bot);
    const MusterUnit *own = any_unit(bot, plays ? 1u << match.team : UINT32_MAX);
    const MusterUnit *enemy = any_unit(bot, ~team.friends);
    /* Soon again if the units have yet to arrive. */
    bot->next_turn =
        now + (own || enemy ? TURN_SECONDS * (0.75 + random_below(bot, 100) / 200.0) : 0.1);
    Vec2 goal = enemy ? vec2(enemy->x, enemy->y) : any_floor(bot, &match);
    Vec2 centre = own ? vec2(own->x, own->y) : goal;
    if (bot->looks_around && (own || enemy)) {
        muster_set_view(bot->client, centre.x - SCREEN.x / 2, centre.y - SCREEN.y / 2, SCREEN.x,
                        SCREEN.y);
    }
    if (plays) {
        command(bot, centre, goal, team.gold > 0 ? team.gold : 0);
    }
    if (team.build_count > 0) {
        build_near(bot, &team, enemy ? goal : centre);
    }
}
