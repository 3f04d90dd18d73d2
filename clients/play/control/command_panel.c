#include "control/command_panel.h"

#include "common/integer.h"

enum {
    MAX_CHOICES = 24, /* of things to build or train */
    GAP = 4
};

static const SDL_Keycode CHOICE_KEYS[] = {SDLK_q, SDLK_e, SDLK_r, SDLK_t,
                                          SDLK_y, SDLK_u, SDLK_i, SDLK_o};

const char *key_name(SDL_Keycode key)
{
    return key == SDLK_DELETE ? "Del" : key == SDLK_BACKSPACE ? "Bksp" : SDL_GetKeyName(key);
}

static Button *add_button(CommandPanel *panel, enum MusterOrderKind kind, SDL_Keycode key,
                          const char *label)
{
    Button *button = &panel->buttons[panel->count++];
    *button = (Button){.kind = kind, .key = key, .label = label ? label : order_name(kind)};
    return button;
}

static void add_choice(CommandPanel *panel, const Game *game, enum MusterOrderKind kind,
                       uint32_t type)
{
    for (int i = 0; i < panel->count; i++) {
        if (panel->buttons[i].value == type) {
            return;
        }
    }
    if (type < game->types.count && panel->count < MAX_CHOICES) {
        SDL_Keycode key = panel->count < (int)COUNT_OF(CHOICE_KEYS) ? CHOICE_KEYS[panel->count] : 0;
        Button *button = add_button(panel, kind, key, game_type_name(game, type));
        button->value = type;
        button->gold = game->types.items[type].cost;
        button->dimmed = button->gold > int_max(game->own.gold, 0);
    }
}

/* What the selected buildings train, or else what the team builds. */
static void add_choices(CommandPanel *panel, const Game *game, const UnitSelection *selection)
{
    for (uint32_t i = 0; selection->trainers > 0 && i < selection->units.count; i++) {
        MusterUnit unit;
        if (game_find(game, selection->units.items[i], &unit)) {
            const MusterType *type = type_of(game, &unit);
            for (uint32_t j = 0; j < type->train_count; j++) {
                add_choice(panel, game, MUSTER_TRAIN, type->trains[j]);
            }
        }
    }
    for (uint32_t i = 0; selection->trainers == 0 && i < game->own.build_count; i++) {
        add_choice(panel, game, MUSTER_BUILD, game->own.builds[i]);
    }
}

static void add_stances(CommandPanel *panel, const UnitSelection *selection)
{
    static const char *const NAMES[] = {"Aggressive", "Defensive", "Hold ground", "Hold fire"};
    static const SDL_Keycode KEYS[] = {SDLK_z, SDLK_x, SDLK_c, SDLK_v};
    for (uint32_t stance = 0; stance < COUNT_OF(NAMES); stance++) {
        Button *button = add_button(panel, MUSTER_STANCE, KEYS[stance], NAMES[stance]);
        button->value = stance;
        button->lit = selection->stances >> stance & 1;
        button->starts_row = stance == 0;
    }
}

static void add_orders(CommandPanel *panel, const UnitSelection *selection, bool has_hero)
{
    int first = panel->count;
    if (selection->movers > 0 && !has_hero) {
        add_button(panel, MUSTER_MOVE, SDLK_m, NULL);
        add_button(panel, MUSTER_ATTACK_MOVE, SDLK_a, "Attack");
        add_button(panel, MUSTER_PATROL, SDLK_p, NULL);
        add_button(panel, MUSTER_FOLLOW, SDLK_f, NULL);
        add_button(panel, MUSTER_HOLD, SDLK_h, NULL);
        add_button(panel, MUSTER_STOP, SDLK_s, NULL);
    }
    if (selection->trainers > 0) {
        add_button(panel, MUSTER_RALLY, SDLK_g, NULL);
        add_button(panel, MUSTER_CANCEL, SDLK_BACKSPACE, NULL);
    }
    if (selection->refund >= 0) {
        add_button(panel, MUSTER_SELL, SDLK_DELETE, NULL)->gold = selection->refund;
    }
    panel->buttons[first].starts_row = true;
    if (selection->movers > 0 && selection->armed > 0 && !has_hero) {
        add_stances(panel, selection);
    }
}

static Vec2 size_of(const Canvas *canvas, const Button *button)
{
    float label = text_width(canvas, FONT_SMALL, button->label);
    float key = text_width(canvas, FONT_SMALL, key_name(button->key)) + BUTTON_PADDING;
    if (makes_unit(button)) {
        return vec2(TALL_BUTTON_HEIGHT + float_max(label, 52) + key + BUTTON_PADDING,
                    TALL_BUTTON_HEIGHT);
    }
    return vec2(key + label + 2 * BUTTON_PADDING + (button->gold ? 60 : 0), BUTTON_HEIGHT);
}

/* Rows stack upward, and each ends at the right. */
static void lay_out(CommandPanel *panel, const Canvas *canvas, Rect room)
{
    float bottom = room.y + room.h;
    for (int first = 0, end; first < panel->count; first = end) {
        float width = 0, height = 0;
        for (end = first; end < panel->count; end++) {
            Button *button = &panel->buttons[end];
            Vec2 size = size_of(canvas, button);
            if (end > first && (button->starts_row || width + size.x > room.w)) {
                break;
            }
            button->place = (Rect){width, bottom - size.y, size.x, size.y};
            width += size.x + GAP;
            height = size.y;
        }
        for (int i = first; i < end; i++) {
            panel->buttons[i].place.x += room.x + room.w - width + GAP;
        }
        bottom -= height + GAP;
    }
}

void panel_update(CommandPanel *panel, const Canvas *canvas, Rect room, const Game *game,
                  const UnitSelection *selection, const OrderControl *orders, bool has_hero)
{
    panel->count = 0;
    if (game->status.state != MUSTER_JOINED || game->match.phase == MUSTER_OVER) {
        return;
    }
    add_choices(panel, game, selection);
    add_orders(panel, selection, has_hero);
    for (Button *button = panel->buttons; button < panel->buttons + panel->count; button++) {
        button->lit |=
            orders->aiming && orders->aimed == button->kind && orders->building == button->value;
    }
    lay_out(panel, canvas, room);
}

const Button *panel_button_at(const CommandPanel *panel, Vec2 pixel)
{
    for (int i = 0; i < panel->count; i++) {
        if (rect_contains(rect_grow(panel->buttons[i].place, GAP / 2.0f), pixel)) {
            return &panel->buttons[i];
        }
    }
    return NULL;
}

const Button *panel_button_for(const CommandPanel *panel, SDL_Keycode key)
{
    for (int i = 0; key && i < panel->count; i++) {
        if (panel->buttons[i].key == key) {
            return &panel->buttons[i];
        }
    }
    return NULL;
}

void panel_press(const Button *button, const Game *game, const UnitSelection *selection,
                 OrderControl *orders, bool shift)
{
    MusterOrder order = {.kind = button->kind};
    switch (button->kind) {
    case MUSTER_TRAIN:
        order.type = button->value;
        order.value = 1;
        for (int i = 0; i < (shift ? 4 : 0); i++) {
            orders_send(game, selection, order);
        }
        break;
    case MUSTER_STANCE:
    case MUSTER_HOLD:
    case MUSTER_STOP:
        order.value = (int32_t)button->value;
        order.queue = shift;
        break;
    case MUSTER_SELL:
    case MUSTER_CANCEL:
        break;
    default:
        orders_aim(orders, button->kind, button->value);
        return;
    }
    orders->aiming = false;
    orders_send(game, selection, order);
}
