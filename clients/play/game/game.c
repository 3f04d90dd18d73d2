#include "game/game.h"

#include "common/integer.h"

#include <stdio.h>

static const struct {
    const char *name;
    Colour colour;
} PALETTE[] = {
    {"blue", 0x4da3ffffu},   {"red", 0xff5747ffu},    {"yellow", 0xffdb4dffu},
    {"purple", 0xb77dffffu}, {"orange", 0xff9a3dffu}, {"cyan", 0x4fe3dbffu},
    {"pink", 0xff8fcbffu},   {"green", 0x8cf05affu},  {"white", 0xf0f0f0ffu},
    {"black", 0x555b66ffu},
};

MusterTeam game_team(const Game *game, uint32_t index)
{
    MusterTeam team = {.size = sizeof team, .name = "", .gold = -1, .lives = -1};
    muster_team(game->client, index, &team);
    return team;
}

/* A team that is named after a colour has it, and the others share the rest. */
static void choose_colours(Game *game)
{
    uint32_t count = u32_min(game->match.team_count, MUSTER_NO_TEAM), taken = 0, next = 0;
    memset(game->colours, 0, sizeof game->colours);
    for (uint32_t team = 0; team < count; team++) {
        for (uint32_t i = 0; i < COUNT_OF(PALETTE); i++) {
            if (strcmp(game_team(game, team).name, PALETTE[i].name) == 0) {
                game->colours[team] = PALETTE[i].colour;
                taken |= 1u << i;
            }
        }
    }
    for (uint32_t team = 0; team < count; team++) {
        while (next < COUNT_OF(PALETTE) && taken >> next & 1) {
            next++;
        }
        if (!game->colours[team] && game_team(game, team).is_neutral) {
            game->colours[team] = MUTED;
        } else if (!game->colours[team]) {
            float shade = next < COUNT_OF(PALETTE) ? 0 : -0.35f;
            game->colours[team] = colour_light(PALETTE[next++ % COUNT_OF(PALETTE)].colour, shade);
        }
    }
    game->colours[MUSTER_NO_TEAM] = MUTED;
}

static void read_types(Game *game)
{
    game->types.count = 0;
    for (MusterType type = {.size = sizeof type};
         muster_type(game->client, game->types.count, &type);) {
        ARRAY_PUSH(&game->types, type);
    }
}

static void read_units(Game *game)
{
    for (;;) {
        game->units.count =
            muster_units(game->client, game->units.items, game->units.capacity, sizeof(MusterUnit));
        if (game->units.count <= game->units.capacity) {
            return;
        }
        ARRAY_RESERVE(&game->units, game->units.count);
    }
}

static void add_remembered(Game *game)
{
    MusterRemembered seen = {.size = sizeof seen};
    for (uint32_t i = 0; muster_remembered(game->client, i, &seen); i++) {
        if (!muster_unit(game->client, seen.id, NULL, 0)) {
            ARRAY_PUSH(&game->units, (MusterUnit){.id = seen.id,
                                                  .x = seen.x,
                                                  .y = seen.y,
                                                  .hp = seen.hp,
                                                  .type = (uint16_t)seen.type,
                                                  .team = (uint8_t)seen.team,
                                                  .flags = UNIT_REMEMBERED,
                                                  .max_hp = game->types.items[seen.type].hp});
        }
    }
}

void game_update(Game *game)
{
    double now = muster_now();
    game->elapsed = (float)fmin(now - game->now, 0.25);
    game->now = now;
    if (game->steps_wanted > 0) {
        muster_local_step(game->client, game->steps_wanted);
        game->steps_wanted = 0;
    }
    muster_update(game->client, now);
    game->status.size = sizeof game->status;
    game->match.size = sizeof game->match;
    game->replay.size = sizeof game->replay;
    muster_status(game->client, &game->status);
    game->is_replay = muster_replay(game->client, &game->replay);
    game->local.size = sizeof game->local;
    game->is_local = muster_local(game->client, &game->local);
    game->has_match = muster_match(game->client, &game->match) && muster_cells(game->client);
    if (game->has_match) {
        game->time = game->match.shown_tick / game->match.tick_rate;
        game->own = game_team(game, game->match.team);
        choose_colours(game);
        read_types(game);
        read_units(game);
        add_remembered(game);
    }
}

void game_free(Game *game)
{
    muster_close(game->client);
    free(game->units.items);
    free(game->types.items);
}

const char *game_type_name(const Game *game, uint32_t type)
{
    return type < game->types.count ? game->types.items[type].name : "?";
}

bool game_find(const Game *game, uint32_t id, MusterUnit *unit)
{
    return id && muster_unit(game->client, id, unit, sizeof *unit);
}

const MusterUnit *game_unit_at(const Game *game, Vec2 point, float slack)
{
    const MusterUnit *nearest = NULL;
    for (uint32_t i = 0; i < game->units.count; i++) {
        const MusterUnit *unit = &game->units.items[i];
        const MusterType *type = type_of(game, unit);
        Vec2 offset = vec2_sub(point, place_of(unit));
        float gap = type->footprint ? float_max(fabsf(offset.x), fabsf(offset.y)) - extent_of(type)
                                    : vec2_length(offset) - type->radius;
        if (gap < slack && !is_dead(unit)) {
            slack = gap;
            nearest = unit;
        }
    }
    return nearest;
}

enum MusterCellKind game_cell_at(const Game *game, Vec2 point)
{
    if (!rect_contains(game_bounds(game), point)) {
        return MUSTER_FLOOR;
    }
    return muster_cells(game->client)[(size_t)point.y * game->match.width + (size_t)point.x] & 7;
}

ClockText clock_text(const Game *game, double ticks)
{
    ClockText clock;
    unsigned seconds = (unsigned)(fmax(ticks, 0) / game->match.tick_rate);
    snprintf(clock.text, sizeof clock.text, "%u:%02u", seconds / 60, seconds % 60);
    return clock;
}
