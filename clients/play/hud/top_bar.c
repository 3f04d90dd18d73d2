/* Teams, gold, lives, the wave, the clock and the connection. */
#include "hud/parts.h"

#include <stdio.h>

#define MIDDLE (TOP_BAR_HEIGHT / 2.0f)

enum {
    GAP = 26,
    MOST_TEAMS = 6
};

static float draw_amount(Canvas *canvas, float x, Sprite icon, Colour tint, int32_t amount)
{
    if (amount < 0) {
        return x;
    }
    draw_sprite(canvas, icon, vec2(x + 9, MIDDLE + 0.5f), 9, tint);
    return draw_textf(canvas, FONT_MEDIUM, vec2(x + 25, MIDDLE), PALE, "%d", amount) + GAP;
}

/* A spectator is shown those of the first team that has any. */
static float draw_gold_and_lives(Canvas *canvas, const Game *game, float x)
{
    MusterTeam team = game->own;
    for (uint32_t i = 0; !game->own.friends && team.lives < 0 && i < game->match.team_count; i++) {
        team = game_team(game, i).lives >= 0 ? game_team(game, i) : team;
    }
    x = draw_amount(canvas, x, SPRITE_COIN, WHITE, team.gold);
    return draw_amount(canvas, x, SPRITE_HEART, BAD, team.lives);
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
        counts[game->units.items[i].team] += !is_dead(&game->units.items[i]);
    }
    for (uint32_t i = 0; i < game->match.team_count && i < MOST_TEAMS; i++) {
        MusterTeam team = game_team(game, i);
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
    } else if (!game->is_replay) {
        snprintf(state, sizeof state, "%u ms", game->status.round_trip_ms);
    }
    float right = canvas->size.x - 76;
    draw_text(canvas, FONT_SMALL,
              vec2(draw_text(canvas, FONT_SMALL, vec2(right, MIDDLE), GOLD, "F1 "), MIDDLE), MUTED,
              "keys");
    right -= text_width(canvas, FONT_SMALL, state) + 20;
    bool is_poor = game->status.state != MUSTER_JOINED || game->status.round_trip_ms > 200;
    draw_text(canvas, FONT_SMALL, vec2(right, MIDDLE), is_poor ? BAD : MUTED, state);
    draw_teams(canvas, game, draw_progress(canvas, game, draw_gold_and_lives(canvas, game, 14)),
               right - 10);
}
