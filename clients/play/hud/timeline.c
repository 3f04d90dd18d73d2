/* A replay's controls. */
#include "hud/parts.h"

void timeline_draw(const Play *play)
{
    Canvas *canvas = play->canvas;
    const Game *game = &play->game;
    const MusterReplay *replay = &game->replay;
    if (!game->is_replay) {
        return;
    }
    Rect line = timeline_place(play);
    float middle = rect_centre(line).y;
    draw_rounded(
        canvas,
        (Rect){line.x - 100, middle - TIMELINE_HEIGHT / 2.0f, line.w + 250, TIMELINE_HEIGHT}, 6,
        PANEL);
    if (replay->flags & (MUSTER_REPLAY_PAUSED | MUSTER_REPLAY_AT_END)) {
        const char *end = replay->flags & MUSTER_REPLAY_CUT ? "Cut short" : "The end";
        draw_text(canvas, FONT_SMALL, vec2(line.x - 86, middle), GOLD,
                  replay->flags & MUSTER_REPLAY_AT_END ? end : "Paused");
    } else {
        bool is_slow = replay->speed < 1;
        draw_textf(canvas, FONT_SMALL, vec2(line.x - 86, middle), PALE, "Speed %s%.0f",
                   is_slow ? "1/" : "", is_slow ? 1 / replay->speed : replay->speed);
    }
    float fraction = (float)((replay->tick - replay->first_tick) /
                             fmax(replay->last_tick - replay->first_tick, 1));
    draw_rect(canvas, line, colour_fade(PALE, 0.2f));
    draw_rect(canvas, (Rect){line.x, line.y, line.w * fraction, line.h}, CALM);
    draw_sprite(canvas, SPRITE_DISC, vec2(line.x + line.w * fraction, middle), 8, PALE);
    draw_textf(canvas, FONT_SMALL, vec2(line.x + line.w + 22, middle), PALE, "%s / %s",
               clock_text(game, replay->tick).text, clock_text(game, replay->last_tick).text);
}
