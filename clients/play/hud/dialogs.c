/* The panels in the middle of the window. */
#include "hud/dialogs.h"

#include "common/integer.h"

#include <stdio.h>

enum {
    WIDTH = 520,
    PADDING = 30,
    MOST_PLAYERS = 12,
    HELP_COLUMN = 400
};

typedef struct Dialog {
    const char *title;
    Colour colour;
    char text[1200];
    const char *hint;
    uint32_t players; /* how many to list */
} Dialog;

static void draw_players(const Play *play, Rect place, uint32_t count)
{
    MusterPlayer player = {.size = sizeof player};
    for (uint32_t i = 0; i < count && muster_player(play->game.client, i, &player); i++) {
        Vec2 at = vec2(place.x + 100, place.y + LINE_HEIGHT * i);
        const char *state = !player.connected ? "away" : player.ready ? "ready" : "not ready";
        draw_sprite(play->canvas, SPRITE_BODY, at, 9, play->game.colours[(uint8_t)player.team]);
        draw_clipped(play->canvas, FONT_SMALL, vec2(at.x + 16, at.y), 225, PALE,
                     *player.name ? player.name : "a player");
        draw_text(play->canvas, FONT_SMALL, vec2(at.x + 250, at.y), player.ready ? GOOD : MUTED,
                  state);
    }
}

static void draw_dialog(const Play *play, const Dialog *dialog)
{
    Canvas *canvas = play->canvas;
    float width = float_min(text_width(canvas, FONT_SMALL, dialog->text) + 1, WIDTH - 2 * PADDING);
    float text_height = draw_paragraph(canvas, vec2(0, 0), width, 0, dialog->text);
    float list_height = dialog->players ? dialog->players * LINE_HEIGHT + 12 : 0;
    float height = 112 + text_height + list_height + (dialog->hint ? 32 : 0);
    Rect place = {roundf((canvas->size.x - WIDTH) / 2), roundf((canvas->size.y - height) * 0.4f),
                  WIDTH, height};
    float middle = rect_centre(place).x;
    draw_rounded(canvas, place, 12, colour_light(PANEL, 0.04f));
    draw_centred(canvas, FONT_LARGE, vec2(middle, place.y + 48), dialog->colour, dialog->title);
    draw_paragraph(canvas, vec2(middle - width / 2, place.y + 98), width, PALE, dialog->text);
    draw_players(play, (Rect){place.x, place.y + 110 + text_height, WIDTH, 0}, dialog->players);
    if (dialog->hint) {
        draw_centred(canvas, FONT_SMALL, vec2(middle, place.y + height - 28), GOLD, dialog->hint);
    }
}

static void describe_result(const Play *play, Dialog *dialog)
{
    const Game *game = &play->game;
    const MusterMatch *match = &game->match;
    bool has_won = has_team(match->winners, match->team);
    dialog->title = !match->winners      ? "Draw"
                    : !game->own.friends ? "Match over"
                    : has_won            ? "Victory"
                                         : "Defeat";
    dialog->colour = !match->winners || !game->own.friends ? PALE : has_won ? GOLD : BAD;
    const char *death = has_won ? "" : play->hero.death.text;
    Sentence reason = describe_ending(game);
    bool says_it_all = *death && strcmp(match->ending, "unit_dies") == 0 && game->own.defeated &&
                       play->hero.death_tick + 1 >= match->result_tick;
    snprintf(dialog->text, sizeof dialog->text, "%s", says_it_all ? death : reason.text);
    const char *separator = " Won by ";
    for (uint32_t team = 0; team < match->team_count; team++) {
        if (has_team(match->winners, team)) {
            SDL_strlcat(dialog->text, separator, sizeof dialog->text);
            SDL_strlcat(dialog->text, game_team(game, team).name, sizeof dialog->text);
            separator = " and ";
        }
    }
    SDL_strlcat(dialog->text, match->winners ? "." : "", sizeof dialog->text);
    dialog->hint = game->status.state == MUSTER_CLOSED ? "Enter plays again. F10 lists the demos"
                   : play_can_restart(play)
                       ? "Enter plays again. Esc hides this. F10 lists the demos"
                       : "Esc hides this";
}

static void describe_lobby(const Play *play, Dialog *dialog)
{
    const MusterMatch *match = &play->game.match;
    dialog->title = "Waiting for players";
    snprintf(dialog->text, sizeof dialog->text, "The match needs %u more.", match->players_needed);
    dialog->players = u32_min(match->player_count, MOST_PLAYERS);
    if (match->role == MUSTER_PLAYER) {
        dialog->hint =
            play->ready ? "You are ready. Enter takes that back" : "Press Enter when you are ready";
    }
}

static void describe_connection(const Play *play, Dialog *dialog)
{
    const MusterStatus *status = &play->game.status;
    snprintf(dialog->text, sizeof dialog->text, "%s%s%s", play->source,
             *status->reason_text ? ": " : "", status->reason_text);
    if (status->state == MUSTER_CLOSED) {
        dialog->title = play->game.has_match ? "Disconnected" : "Could not join";
        dialog->colour = BAD;
        dialog->hint = "Enter tries again. F10 lists the demos. Ctrl+Q quits";
    } else {
        dialog->title = status->state == MUSTER_REJOINING ? "Reconnecting" : "Connecting";
    }
}

/* A row without keys is a heading. */
static const char *const HELP[][2] = {
    {"", "Camera"},
    {"Arrows, edges", "Scroll; or drag with the wheel"},
    {"Wheel, PgUp/Dn", "Zoom"},
    {"Tab", "Go to the selection"},
    {"", "Selecting"},
    {"Click, drag", "Select; Shift adds"},
    {"Double click", "All of that type in view"},
    {"F2, F4", "The whole army, an idle worker"},
    {"Ctrl+1 to 0", "Make a group"},
    {"1 to 0", "Select it; twice goes there"},
    {"", "Hero"},
    {"W A S D, Space", "Move, attack"},
    {"Q E R T ...", "Cast at the pointer"},
    {"", "Offline, replay"},
    {"F5 F6 F7 F8", "Pause, one tick, slower, faster"},
    {"Space, S, F", "Pause, slower, faster"},
    {", . Home End", "Back, on, start, end"},
    {"", "Orders"},
    {"Right click", "Move, attack, work or rally"},
    {"M A P F", "Move, attack, patrol, follow"},
    {"H S, G D", "Hold, stop, gather, repair"},
    {"Z X C V", "Stances"},
    {"B N J K L", "Abilities"},
    {"Shift", "Queue the order"},
    {"", "Buildings"},
    {"Q E R T ...", "Build or train; drag for a row"},
    {"G, Backspace", "Rally point, cancel training"},
    {"Delete", "Sell"},
    {"", "Window"},
    {"Esc", "Cancel or close"},
    {"Enter", "Ready, or connect again"},
    {"F3", "Why the unit does that"},
    {"F10, F11", "Menu of demos, full screen"},
    {"Ctrl+R, Ctrl+Q", "Restart, quit"},
};

static void draw_help(Canvas *canvas)
{
    const size_t rows = (COUNT_OF(HELP) + 1) / 2;
    const float row_height = 26;
    float column = float_min(HELP_COLUMN, canvas->size.x / 2 - 12);
    Vec2 half = vec2(column + 12, rows * row_height / 2 + 20),
         middle = vec2_scale(canvas->size, 0.5f);
    Rect place = rect_between(vec2_sub(middle, half), vec2_add(middle, half));
    draw_rounded(canvas, place, 12, PANEL | 0xff);
    for (size_t i = 0; i < COUNT_OF(HELP); i++) {
        Vec2 at =
            vec2(place.x + 26 + (i < rows ? 0 : column), place.y + 32 + (i % rows) * row_height);
        if (*HELP[i][0]) {
            draw_text(canvas, FONT_SMALL, at, GOLD, HELP[i][0]);
            draw_text(canvas, FONT_SMALL, vec2(at.x + 132, at.y), PALE, HELP[i][1]);
        } else {
            draw_text(canvas, FONT_MEDIUM, at, CALM, HELP[i][1]);
        }
    }
}

void dialogs_draw(const Play *play)
{
    const Game *game = &play->game;
    bool is_joined = game->has_match && game->status.state == MUSTER_JOINED;
    Dialog dialog = {.colour = PALE};
    if (play->shows_help) {
        draw_help(play->canvas);
    } else if (game->has_match && game->match.phase == MUSTER_OVER &&
               (!play->hides_result || !is_joined)) {
        describe_result(play, &dialog);
    } else if (!is_joined) {
        describe_connection(play, &dialog);
    } else if (game->match.phase == MUSTER_WAITING && !game->is_replay) {
        describe_lobby(play, &dialog);
    } else if (game->match.phase == MUSTER_PAUSED && !game->is_replay && !game->is_local) {
        dialog = (Dialog){"Paused", PALE, .text = "The match goes on when a player joins."};
    }
    if (dialog.title) {
        draw_dialog(play, &dialog);
    }
}
