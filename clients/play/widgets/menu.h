/* The menu over the window: the demos, starting again, and quitting. */
#pragma once

#include "widgets/demo_list.h"

typedef enum MenuChoice {
    MENU_NOTHING,
    MENU_CLOSE,
    MENU_RESTART,
    MENU_QUIT,
    MENU_DEMO /* the selected one */
} MenuChoice;

typedef struct Menu {
    bool is_open, can_restart;
    const char *note; /* beside the title; may be NULL */
    int selected;
    DemoList demos;
} Menu;

void menu_draw(Menu *menu, Canvas *canvas, Vec2 pointer);
MenuChoice menu_take_key(Menu *menu, SDL_Keycode key);
/* Selects what the pointer is on, and returns what a click there would choose. */
MenuChoice menu_point(Menu *menu, const Canvas *canvas, Vec2 pointer);
