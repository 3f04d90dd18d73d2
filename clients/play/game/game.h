/* What the client library says of the match, read once a frame. */
#pragma once

#include "common/memory.h"
#include "draw/colour.h"
#include "draw/geometry.h"
#include "muster_local.h"
#include "muster_replay.h"

enum {
    UNIT_REMEMBERED = 0x8000 /* in MusterUnit.flags: a building under fog, as it was last seen */
};

typedef struct Game {
    MusterClient *client;
    MusterStatus status;
    MusterMatch match;
    MusterReplay replay;
    MusterLocal local;
    bool has_match, is_replay, is_local;
    uint32_t steps_wanted; /* of a local match. A step makes pointers stale, so it waits for the
                              update */
    ARRAY(MusterUnit) units;
    ARRAY(MusterType) types;
    MusterTeam own; /* a spectator's has no gold, lives or friends */
    Colour colours[MUSTER_NO_TEAM + 1];
    double now;    /* seconds on the wall */
    float elapsed; /* since the last frame */
    double time;   /* seconds of the match, which stop and jump with a replay */
} Game;

void game_update(Game *game);
/* Closes the client too. */
void game_free(Game *game);

MusterTeam game_team(const Game *game, uint32_t index);
/* The name of a type that may not exist. */
const char *game_type_name(const Game *game, uint32_t type);
/* No if the unit is not known, as when `id` is zero. */
bool game_find(const Game *game, uint32_t id, MusterUnit *unit);
/* The living unit under a point, or within `slack` of it. NULL if there is none. */
const MusterUnit *game_unit_at(const Game *game, Vec2 point, float slack);
/* Floor outside the map. */
enum MusterCellKind game_cell_at(const Game *game, Vec2 point);

typedef struct ClockText {
    char text[24];
} ClockText;

/* "12:05" */
ClockText clock_text(const Game *game, double ticks);

static inline Rect game_bounds(const Game *game)
{
    return (Rect){0, 0, game->match.width, game->match.height};
}

static inline const MusterType *type_of(const Game *game, const MusterUnit *unit)
{
    return &game->types.items[unit->type];
}

/* `type` is one of game->types. */
static inline uint32_t type_index(const Game *game, const MusterType *type)
{
    return (uint32_t)(type - game->types.items);
}

static inline Vec2 place_of(const MusterUnit *unit)
{
    return vec2(unit->x, unit->y);
}

/* Half its width. */
static inline float extent_of(const MusterType *type)
{
    return type->footprint ? type->footprint / 2.0f : type->radius;
}

static inline bool is_mine(const MusterUnit *unit)
{
    return unit->flags & MUSTER_UNIT_MINE;
}

static inline bool is_dead(const MusterUnit *unit)
{
    return unit->flags & MUSTER_UNIT_DEAD;
}

static inline bool has_team(uint32_t team_bits, uint32_t team)
{
    return team < 32 && team_bits >> team & 1;
}

static inline bool is_enemy(const Game *game, const MusterUnit *unit)
{
    return game->own.friends && !has_team(game->own.friends, unit->team) && !game->own.is_neutral &&
           !game_team(game, unit->team).is_neutral;
}
