#pragma once

#include "state/layout.h"

void keys_take(Play *play, const SDL_KeyboardEvent *key);
void mouse_take(Play *play, const SDL_Event *event);
void menu_take(Play *play, const SDL_Event *event);
