/* Teams, vars, the wave, the clock and the connection. */
#include "game/wording.h"
#include "hud/parts.h"
#include "widgets/chip.h"

#include <stdio.h>

#define MIDDLE (TOP_BAR_HEIGHT / 2.0f)

enum {
    GAP = 26,
    PROGRESS_WIDTH = 300, /* left free for the wave and the clock */
    MOST_TEAMS = 6
};

static float draw_amount(Canvas *canvas, float x, Sprite icon, Colour tint, int32_t amount)
{
    draw_sprite(canvas, icon, vec2(x + 9, MIDDLE + 0.5f), 9, tint);
    return draw_textf(canvas, FONT_MEDIUM, vec2(x + 25, MIDDLE), PALE, "%d", amount) + GAP;
}

/* As what is used of what is provided. */
static float draw_supply(Canvas *canvas, float x, MusterValue room, const MusterDetails *team)
{
    int32_t provided = 0;
    for (uint32_t i = 0; i < team->supply_count; i++) {
        provided = team->supplies[i].index == room.index ? team->supplies[i].amount : provided;
    }
    return draw_textf(canvas, FONT_MEDIUM, vec2(x, MIDDLE), room.amount > 0 ? PALE : BAD, "%.0f/%d",
                      (double)provided - room.amount, provided);
}

static float draw_var(Canvas *canvas, const Game *game, float x, MusterValue value,
                      const MusterDetails *team)
{
    if (value.index == MUSTER_VAR_GOLD || value.index == MUSTER_VAR_LIVES) {
        bool is_gold = value.index == MUSTER_VAR_GOLD;
        return draw_amount(canvas, x, is_gold ? SPRITE_COIN : SPRITE_HEART, is_gold ? WHITE : BAD,
                           value.amount);
    }
    MusterVar var = game_var(game, value.index);
    if (var_is_private(&var)) {
        return x;
    }
    float end = draw_text(canvas, FONT_SMALL, vec2(x, MIDDLE), colour_for_name(var.name),
                          words_of(var.name).text);
    if (var.is_supply) {
        return draw_supply(canvas, end + 7, value, team) + GAP;
    }
    end = draw_textf(canvas, FONT_MEDIUM, vec2(end + 7, MIDDLE), PALE, "%d", value.amount);
    if (var_is_bounded(&var)) {
        end = draw_textf(canvas, FONT_SMALL, vec2(end, MIDDLE + 2), MUTED, "/%d", var.max);
        draw_gauge(canvas, (Rect){x, TOP_BAR_HEIGHT - 6, end - x, 2},
                   var_fraction(&var, value.amount), colour_for_name(var.name));
    }
    return end + GAP;
}

/* A spectator is shown the first team that has lives, or else seats. */
static uint32_t shown_team(const Game *game)
{
    uint32_t shown = game->match.team;
    for (uint32_t i = game->match.team_count; !game->own.friends && i-- > 0;) {
        shown = game_team(game, i).lives >= 0 ||
                        (game_team(game, i).seats > 0 && game_team(game, shown).lives < 0)
                    ? i
                    : shown;
    }
    return shown;
}

static float draw_vars(const Play *play, float x, float end)
{
    Canvas *canvas = play->canvas;
    const Game *game = &play->game;
    MusterDetails details = {.size = sizeof details};
    muster_team_details(game->client, shown_team(game), game->match.seat, &details);
    for (uint32_t i = 0; i < details.var_count && x < end; i++) {
        x = draw_var(canvas, game, x, details.vars[i], &details);
    }
    Vec2 at = vec2(HUD_MARGIN, goals_draw(play, TOP_BAR_HEIGHT + 8) + CHIP_HEIGHT / 2.0f);
    for (uint32_t i = 0; i < details.effect_count; i++, at.y += CHIP_HEIGHT + 4) {
        chip_draw(canvas, game, at, details.effects[i], true);
    }
    return x;
}

static float draw_progress(Canvas *canvas, const Game *game, float x)
{
    const MusterMatch *match = &game->match;
    if (match->wave_count > 0) {
        x = draw_text(canvas, FONT_SMALL, vec2(x, MIDDLE), MUTED, "Wave  ");
        x = draw_textf(canvas, FONT_MEDIUM, vec2(x, MIDDLE), PALE, "%u/%u", match->wave,
                       match->wave_count) +
            GAP;
    }
    double tick = match->phase == MUSTER_OVER ? match->result_tick : match->shown_tick;
    ClockText clock = clock_text(game, match->time_limit ? match->time_limit - tick : tick);
    x = draw_text(canvas, FONT_MEDIUM, vec2(x, MIDDLE), PALE, clock.text);
    return (match->time_limit ? draw_text(canvas, FONT_SMALL, vec2(x, MIDDLE), MUTED, " left")
                              : x) +
           GAP;
}

static void draw_teams(Canvas *canvas, const Game *game, float x, float end)
{
    uint32_t counts[MUSTER_NO_TEAM + 1] = {0};
    for (uint32_t i = 0; i < game->units.count; i++) {
        counts[game->units.items[i].team] +=
            !(game->units.items[i].flags & (MUSTER_UNIT_DEAD | UNIT_REMEMBERED));
    }
    for (uint32_t i = 0; i < game->match.team_count && i < MOST_TEAMS; i++) {
        MusterTeam team = game_team(game, i);
        if (team.is_neutral) {
            continue;
        }
        char text[256];
        snprintf(text, sizeof text, "%s%s  %u", team.name, i == game->match.team ? " (you)" : "",
                 counts[i]);
        if (x + 18 + text_width(canvas, FONT_SMALL, text) > end) {
            return;
        }
        draw_sprite(canvas, SPRITE_BODY, vec2(x + 6, MIDDLE + 0.5f), 9, game->colours[i]);
        x = draw_text(canvas, FONT_SMALL, vec2(x + 18, MIDDLE), team.defeated ? MUTED : PALE,
                      text) +
            20;
    }
}

static float draw_key(Canvas *canvas, float x, const char *key, const char *meaning)
{
    x = draw_text(canvas, FONT_SMALL, vec2(x, MIDDLE), GOLD, key);
    return draw_text(canvas, FONT_SMALL, vec2(x, MIDDLE), MUTED, meaning);
}

static float draw_idle_workers(Canvas *canvas, const Game *game, float x)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->units.count; i++) {
        count += is_idle_worker(game, &game->units.items[i]);
    }
    return count ? draw_key(canvas, x, "F4 ", sentence("%u idle", count).text) + GAP : x;
}

void top_bar_draw(const Play *play)
{
    Canvas *canvas = play->canvas;
    const Game *game = &play->game;
    draw_rect(canvas, (Rect){0, 0, canvas->size.x, TOP_BAR_HEIGHT}, PANEL);
    draw_rect(canvas, (Rect){0, TOP_BAR_HEIGHT, canvas->size.x, 1}, colour_fade(BLACK, 0.5f));
    char state[32] = "replay";
    if (game->status.state != MUSTER_JOINED) {
        snprintf(state, sizeof state, "offline");
    } else if (!(game->match.flags & MUSTER_MATCH_LOADED)) {
        snprintf(state, sizeof state, "loading the map");
    } else if (game->is_local && game->local.is_paused) {
        snprintf(state, sizeof state, "paused");
    } else if (game->is_local) {
        snprintf(state, sizeof state, game->local.speed == 1 ? "local" : "local, ×%.3g",
                 game->local.speed);
    } else if (!game->is_replay) {
        snprintf(state, sizeof state, "%u ms", game->status.round_trip_ms);
    }
    float right = canvas->size.x - 156, x = draw_key(canvas, right, "F1 ", "keys");
    draw_key(canvas, x + 14, "F10 ", "menu");
    right -= text_width(canvas, FONT_SMALL, state) + 20;
    bool is_poor = game->status.state != MUSTER_JOINED || game->status.round_trip_ms > 200;
    draw_text(canvas, FONT_SMALL, vec2(right, MIDDLE), is_poor ? BAD : MUTED, state);
    x = draw_progress(canvas, game, draw_vars(play, 14, right - PROGRESS_WIDTH));
    draw_teams(canvas, game, draw_idle_workers(canvas, game, x), right - 10);
}
