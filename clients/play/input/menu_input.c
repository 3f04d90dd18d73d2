/* While the menu is open it takes every key and click. */
#include "input/devices.h"

static void carry_out(Play *play, MenuChoice choice)
{
    if (choice == MENU_NOTHING) {
        return;
    }
    play_show_menu(play, false);
    play->wants_quit = choice == MENU_QUIT;
    if (choice == MENU_RESTART) {
        play_restart(play);
    } else if (choice == MENU_DEMO) {
        play->wanted_demo = play->menu.demos.items[play->menu.selected].name;
    }
}

void menu_take(Play *play, const SDL_Event *event)
{
    Canvas *canvas = play->canvas;
    if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        carry_out(play, menu_take_key(&play->menu, event->key.keysym.sym));
    } else if (event->type == SDL_MOUSEMOTION) {
        menu_point(&play->menu, canvas, canvas_point(canvas, event->motion.x, event->motion.y));
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        Vec2 at = canvas_point(canvas, event->button.x, event->button.y);
        carry_out(play, menu_point(&play->menu, canvas, at));
    }
}
