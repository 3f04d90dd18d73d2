/* Steering a hero with the keyboard. */
#pragma once

#include "game/camera.h"
#include "game/selection.h"

#include <SDL.h>

typedef struct HeroControl {
    uint32_t unit; /* whom the keys steer; zero while an army is selected */
    uint32_t last;
    unsigned held, tapped; /* a bit for each key; a tap counts even if it is over within a frame */
} HeroControl;

/* True if the key is the hero's. */
bool hero_take_key(HeroControl *hero, const SDL_KeyboardEvent *key);

/* The first time that there is one, it is selected too. */
void hero_choose(HeroControl *hero, const Game *game, UnitSelection *selection);
/* Once a frame. The camera follows a hero that is steered. */
void hero_steer(HeroControl *hero, const Game *game, Camera *camera);
