#include "input/devices.h"

enum {
    DOUBLE_TAP_MS = 400,
    SKIP_SECONDS = 10
};

static void toggle_full_screen(SDL_Window *window)
{
    bool is_full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

/* The innermost thing that is open. */
static void cancel(Play *play)
{
    if (play->shows_help) {
        play->shows_help = false;
    } else if (!play->game.has_match && play->game.status.state == MUSTER_CLOSED) {
        play->wants_quit = true;
    } else if (play->orders.aiming) {
        play->orders.aiming = false;
        play->input.drag = DRAG_NONE;
    } else if (play->game.match.phase == MUSTER_OVER && !play->hides_result) {
        play->hides_result = true;
    } else if (play->game.has_match) {
        select_unit(&play->selection, &play->game, NULL, false);
    }
}

static void confirm(Play *play)
{
    if (play->game.status.state == MUSTER_CLOSED || play->game.match.phase == MUSTER_OVER) {
        play_restart(play);
    } else if (play->game.has_match && play->game.match.phase == MUSTER_WAITING) {
        play->ready = !play->ready;
        muster_set_ready(play->game.client, play->ready);
    }
}

static bool take_window_key(Play *play, SDL_Keycode key)
{
    if (key == SDLK_F1) {
        play->shows_help = !play->shows_help;
    } else if (key == SDLK_F3) {
        play->inspector_toggled = !play->inspector_toggled;
    } else if (key == SDLK_F10) {
        play_show_menu(play, true);
    } else if (key == SDLK_r && play->input.control) {
        play_restart(play);
    } else if (key == SDLK_F11) {
        toggle_full_screen(play->canvas->window);
    } else if (key == SDLK_ESCAPE) {
        cancel(play);
    } else if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        confirm(play);
    } else if (key == SDLK_q && play->input.control) {
        play->wants_quit = true;
    } else {
        return false;
    }
    return true;
}

static void take_replay_key(Game *game, SDL_Keycode key)
{
    MusterReplay replay = {.size = sizeof replay};
    muster_replay(game->client, &replay);
    double skip = (double)SKIP_SECONDS * game->match.tick_rate;
    if (key == SDLK_SPACE) {
        muster_replay_pause(game->client, !(replay.flags & MUSTER_REPLAY_PAUSED));
    } else if (key == SDLK_s || key == SDLK_f) {
        muster_replay_set_speed(game->client, replay.speed * (key == SDLK_f ? 2 : 0.5));
    } else if (key == SDLK_COMMA || key == SDLK_PERIOD) {
        muster_replay_seek(game->client, replay.tick + (key == SDLK_COMMA ? -skip : skip));
    } else if (key == SDLK_HOME || key == SDLK_END) {
        muster_replay_seek(game->client, key == SDLK_HOME ? replay.first_tick : replay.last_tick);
    }
}

static void take_local_key(Game *game, SDL_Keycode key)
{
    MusterLocal local = {.size = sizeof local};
    muster_local(game->client, &local);
    if (key == SDLK_F5) {
        muster_local_pause(game->client, !local.is_paused);
    } else if (key == SDLK_F6) {
        game->steps_wanted++;
    } else if (key == SDLK_F7 || key == SDLK_F8) {
        muster_local_set_speed(game->client, local.speed * (key == SDLK_F8 ? 2 : 0.5));
    }
}

static void look_at_selection(Play *play)
{
    if (play->selection.units.count > 0) {
        camera_look_at(&play->camera, play->selection.centre);
    }
}

static void take_group_key(Play *play, int group, uint32_t time)
{
    InputState *input = &play->input;
    if (input->control) {
        selection_store_group(&play->selection, group, input->shift);
        return;
    }
    select_group(&play->selection, &play->game, group, input->shift);
    if (group == input->last_group && time - input->last_group_time < DOUBLE_TAP_MS) {
        look_at_selection(play);
    }
    input->last_group = group;
    input->last_group_time = time;
}

static void take_match_key(Play *play, const SDL_KeyboardEvent *event)
{
    SDL_Keycode key = event->keysym.sym;
    SDL_Scancode place = event->keysym.scancode;
    const Button *button = panel_button_for(&play->panel, key);
    if (button) {
        panel_press(button, &play->game, &play->selection, &play->orders, play->input.shift);
        /* A hero has no time for a click: its key casts at the pointer. */
        if (button->caster && play->orders.aiming) {
            orders_cast(&play->orders, &play->game, &play->selection, pointed_place(play), NULL,
                        false);
            play->orders.aiming = false;
        }
    } else if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0) {
        take_group_key(play, (int)(place - SDL_SCANCODE_1 + 1) % GROUP_COUNT, event->timestamp);
    } else if (key == SDLK_F2) {
        select_army(&play->selection, &play->game);
    } else if (key == SDLK_F4) {
        select_idle_workers(&play->selection, &play->game, play->input.shift);
        look_at_selection(play);
    } else if (key == SDLK_TAB) {
        look_at_selection(play);
    } else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN) {
        camera_zoom(&play->camera, key == SDLK_PAGEUP ? 1.5f : 1 / 1.5f,
                    vec2_scale(play->canvas->size, 0.5f));
    } else if (play->game.is_replay) {
        take_replay_key(&play->game, key);
    } else if (play->game.is_local) {
        take_local_key(&play->game, key);
    }
}

void keys_take(Play *play, const SDL_KeyboardEvent *key)
{
    play->input.shift = key->keysym.mod & KMOD_SHIFT;
    play->input.control = key->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    if (hero_take_key(&play->hero, key) || key->state != SDL_PRESSED || key->repeat) {
        return;
    }
    if (!take_window_key(play, key->keysym.sym) && play->game.has_match) {
        take_match_key(play, key);
    }
    if (play->game.has_match) {
        play_update_panel(play);
    }
}
