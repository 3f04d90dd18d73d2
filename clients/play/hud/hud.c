#include "hud/hud.h"

#include "hud/parts.h"

enum {
    GREETING_SECONDS = 12
};

static const char *first_advice(const Play *play)
{
    if (play->game.is_replay) {
        return "Space pauses. S is slower and F faster. Click on the line below to seek.";
    }
    if (!play->game.own.friends) {
        return "You are watching. The wheel zooms and the arrow keys scroll.";
    }
    if (play->hero.unit) {
        return play->panel.count > 0 && play->panel.buttons[0].caster
                   ? "W, A, S and D move your hero. Space attacks. Its abilities aim at the "
                     "pointer."
                   : "W, A, S and D move your hero. Space attacks.";
    }
    for (uint32_t i = 0; i < play->game.units.count; i++) {
        if (is_idle_worker(&play->game, &play->game.units.items[i])) {
            return "Drag to select your workers, then right-click what they should gather, or "
                   "choose a building below. Click a building to train there.";
        }
    }
    for (uint32_t i = 0; i < play->game.units.count; i++) {
        const MusterUnit *unit = &play->game.units.items[i];
        if (is_mine(unit) &&
            (!type_of(&play->game, unit)->footprint || !play->game.own.build_count)) {
            return "Drag to select, right-click to move. A, then a click, attacks.";
        }
    }
    return play->game.own.build_count ? "Choose a building below, then click to place it. Click "
                                        "one of yours to see what it can do."
                                      : "You have no units yet.";
}

/* Once the player's units have had time to arrive. */
static void greet(Play *play)
{
    const Game *game = &play->game;
    if (!play->greeted && game->match.phase == MUSTER_RUNNING &&
        (play->camera.placed || game->time > 1.5)) {
        double until = game->now + GREETING_SECONDS;
        if (*game->match.description) {
            notices_add(&play->notices, until, GOLD, "%s", game->match.description);
        }
        notices_add(&play->notices, until, PALE, "%s", first_advice(play));
        play->greeted = true;
    }
}

static void draw_loss_of_hero(const Play *play)
{
    if (!play->hero.is_lost || play->game.match.phase == MUSTER_OVER) {
        return;
    }
    Canvas *canvas = play->canvas;
    const char *death = *play->hero.death.text ? play->hero.death.text : "Your hero is gone.";
    const char *hint = play_can_restart(play) ? "The match goes on. Ctrl+R starts it again."
                                              : "The match goes on.";
    float width = float_max(text_width(canvas, FONT_MEDIUM, death), 300) + 48;
    Vec2 centre = vec2(canvas->size.x / 2, canvas->size.y * 0.3f);
    draw_rounded(canvas, (Rect){centre.x - width / 2, centre.y - 26, width, 76}, 10, PANEL);
    draw_centred(canvas, FONT_MEDIUM, centre, BAD, death);
    draw_centred(canvas, FONT_SMALL, vec2(centre.x, centre.y + 28), PALE, hint);
}

void hud_draw(Play *play)
{
    greet(play);
    alarm_update(&play->alarm, &play->game, &play->camera, &play->notices);
    markers_draw(play);
    inspector_draw(play);
    top_bar_draw(play);
    minimap_draw(&play->minimap, play->canvas, &play->game, &play->camera, &play->terrain);
    alarm_draw(&play->alarm, play->canvas, &play->minimap, play->game.now);
    summary_draw(play);
    buttons_draw(play);
    timeline_draw(play);
    draw_loss_of_hero(play);
    notices_draw(&play->notices, play->canvas, play->game.now);
}
