#include "control/hero.h"

enum {
    UP = 1,
    LEFT = 2,
    DOWN = 4,
    RIGHT = 8,
    ATTACK = 16
};

/* By place rather than by letter, so that they make a cross on any keyboard. */
static unsigned bit_of(SDL_Scancode key)
{
    switch (key) {
    case SDL_SCANCODE_W:
        return UP;
    case SDL_SCANCODE_A:
        return LEFT;
    case SDL_SCANCODE_S:
        return DOWN;
    case SDL_SCANCODE_D:
        return RIGHT;
    case SDL_SCANCODE_SPACE:
        return ATTACK;
    default:
        return 0;
    }
}

bool hero_take_key(HeroControl *hero, const SDL_KeyboardEvent *key)
{
    unsigned bit = bit_of(key->keysym.scancode);
    if (key->state == SDL_RELEASED) {
        hero->held &= ~bit;
    } else if (hero->unit) {
        hero->held |= bit;
        hero->tapped |= bit;
    }
    return bit && hero->unit;
}

static bool can_steer(const Game *game, const MusterUnit *unit)
{
    return is_mine(unit) && type_of(game, unit)->flags & MUSTER_TYPE_STEERED;
}

static bool find_any_hero(const Game *game, MusterUnit *found)
{
    for (uint32_t i = 0; i < game->units.count; i++) {
        if (can_steer(game, &game->units.items[i])) {
            *found = game->units.items[i];
            return true;
        }
    }
    return false;
}

/* The one that is selected alone; or, with no movers selected, the last one or any. */
static bool find_hero(const HeroControl *hero, const Game *game, const UnitSelection *selection,
                      MusterUnit *found)
{
    if (selection->movers > 0) {
        return selection->own == 1 && game_find(game, selection->units.items[0], found) &&
               can_steer(game, found);
    }
    if (game_find(game, hero->last, found) && can_steer(game, found)) {
        return true;
    }
    return find_any_hero(game, found);
}

void hero_take_event(HeroControl *hero, const Game *game, const MusterEvent *event)
{
    MusterUnit unit, killer;
    if (event->kind != MUSTER_EVENT_DEATH || event->unit != hero->last) {
        return;
    }
    Sentence name =
        words_of(game_find(game, event->unit, &unit) ? type_of(game, &unit)->name : "hero");
    hero->death_tick = event->tick;
    hero->death = game_find(game, event->other, &killer)
                      ? sentence("Your %s was killed by the %s team's %s.", name.text,
                                 game_team(game, killer.team).name,
                                 words_of(type_of(game, &killer)->name).text)
                      : sentence("Your %s has died.", name.text);
}

void hero_choose(HeroControl *hero, const Game *game, UnitSelection *selection)
{
    MusterUnit unit;
    uint32_t id = find_hero(hero, game, selection, &unit) ? unit.id : 0;
    if (id && (!hero->last || hero->is_lost)) {
        select_unit(selection, game, &unit, false);
        hero->is_new = hero->is_lost;
        hero->death = (Sentence){""};
    }
    hero->is_lost = !id && hero->last && game->status.state == MUSTER_JOINED &&
                    game->match.flags & MUSTER_MATCH_LOADED && !find_any_hero(game, &unit);
    hero->unit = id;
    hero->last = id ? id : hero->last;
}

void hero_steer(HeroControl *hero, const Game *game, Camera *camera)
{
    unsigned keys = hero->unit ? hero->held | hero->tapped : 0;
    hero->tapped = 0;
    muster_steer(game->client, hero->last, (float)!!(keys & RIGHT) - (float)!!(keys & LEFT),
                 (float)!!(keys & DOWN) - (float)!!(keys & UP), (keys & ATTACK) != 0);
    if (keys || hero->is_new) {
        camera->followed = hero->unit;
        hero->is_new = false;
    }
}
