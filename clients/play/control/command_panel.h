/* The commands that the player can give just now. Each is both a button and a key. */
#pragma once

#include "control/orders.h"
#include "draw/text.h"

enum {
    MAX_BUTTONS = 64,
    BUTTON_HEIGHT = 32,
    TALL_BUTTON_HEIGHT = 44,
    BUTTON_PADDING = 8
};

typedef struct Button {
    enum MusterOrderKind kind;
    uint32_t value;  /* a stance, an ability, or a type to build or train */
    uint32_t caster; /* of an ability: the hero, or zero for the selection */
    SDL_Keycode key;
    const char *label;
    const char *tip; /* may be NULL */
    Price price;
    float wait, cooldown; /* of an ability, in seconds */
    bool lit, dimmed, starts_row;
    Rect place;
} Button;

typedef struct CommandPanel {
    Button buttons[MAX_BUTTONS];
    int count;
} CommandPanel;

/* Lays the buttons out in the bottom right of `room`. */
void panel_update(CommandPanel *panel, Canvas *canvas, Rect room, const Game *game,
                  const UnitSelection *selection, const OrderControl *orders, uint32_t hero);

/* These may give NULL. */
const Button *panel_button_at(const CommandPanel *panel, Vec2 pixel);
const Button *panel_button_for(const CommandPanel *panel, SDL_Keycode key);

void panel_press(const Button *button, const Game *game, const UnitSelection *selection,
                 OrderControl *orders, bool shift);

/* As the button shows it; "" for none. */
const char *key_name(SDL_Keycode key);

static inline bool makes_unit(const Button *button)
{
    return button->kind == MUSTER_BUILD || button->kind == MUSTER_TRAIN;
}

static inline bool is_tall(const Button *button)
{
    return makes_unit(button) || button->kind == MUSTER_CAST;
}

/* Returns the x at which it ends. A colour of zero only measures. */
float price_draw(Canvas *canvas, const Game *game, Vec2 at, const Price *price, Colour colour);
