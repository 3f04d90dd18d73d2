/* The commands that the player can give just now. Each is both a button and a key. */
#pragma once

#include "control/orders.h"
#include "draw/text.h"

enum {
    MAX_BUTTONS = 48,
    BUTTON_HEIGHT = 32,
    TALL_BUTTON_HEIGHT = 44,
    BUTTON_PADDING = 8
};

typedef struct Button {
    enum MusterOrderKind kind;
    uint32_t value; /* a stance, or a type to build or train */
    SDL_Keycode key;
    const char *label;
    int64_t gold; /* what it costs or brings */
    bool lit, dimmed, starts_row;
    Rect place;
} Button;

typedef struct CommandPanel {
    Button buttons[MAX_BUTTONS];
    int count;
} CommandPanel;

/* Lays the buttons out in the bottom right of `room`. */
void panel_update(CommandPanel *panel, const Canvas *canvas, Rect room, const Game *game,
                  const UnitSelection *selection, const OrderControl *orders, bool has_hero);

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
