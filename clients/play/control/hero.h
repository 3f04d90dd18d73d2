/* Steering a hero with the keyboard. */
#pragma once

#include "game/camera.h"
#include "game/selection.h"
#include "game/wording.h"

#include <SDL.h>

typedef struct HeroControl {
    uint32_t unit; /* whom the keys steer; zero while an army is selected */
    uint32_t last;
    bool is_lost; /* the last is dead or gone, and the player has no other */
    bool is_new;  /* the camera has yet to go to it */
    uint32_t death_tick;
    Sentence death;        /* how the last one died; may be empty */
    unsigned held, tapped; /* a bit for each key; a tap counts even if it is over within a frame */
} HeroControl;

/* True if the key is the hero's. */
bool hero_take_key(HeroControl *hero, const SDL_KeyboardEvent *key);

void hero_take_event(HeroControl *hero, const Game *game, const MusterEvent *event);

/* The first one is selected too, and so is one that replaces a lost one. */
void hero_choose(HeroControl *hero, const Game *game, UnitSelection *selection);
/* Once a frame. The camera follows a hero that is steered. */
void hero_steer(HeroControl *hero, const Game *game, Camera *camera);
