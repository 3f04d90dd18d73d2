#include "control/command_panel.h"

#include "common/integer.h"

#include <stdio.h>

enum {
    MAX_CHOICES = 24, /* of things to build or train */
    MAX_ABILITIES = 16,
    GAP = 4
};

static const SDL_Keycode CHOICE_KEYS[] = {SDLK_q, SDLK_e, SDLK_r, SDLK_t,
                                          SDLK_y, SDLK_u, SDLK_i, SDLK_o};

/* For the abilities of units other than the hero, whose own take the first of CHOICE_KEYS. */
static const SDL_Keycode ABILITY_KEYS[] = {SDLK_b, SDLK_n, SDLK_j, SDLK_k, SDLK_l};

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

static Button *find_button(CommandPanel *panel, enum MusterOrderKind kind, uint32_t value,
                           uint32_t caster)
{
    for (Button *button = panel->buttons; button < panel->buttons + panel->count; button++) {
        if (button->kind == kind && button->value == value && button->caster == caster) {
            return button;
        }
    }
    return NULL;
}

/* Zero if all are taken. */
static SDL_Keycode free_key(const CommandPanel *panel, const SDL_Keycode *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!panel_button_for(panel, keys[i])) {
            return keys[i];
        }
    }
    return 0;
}

static void add_choice(CommandPanel *panel, const Game *game, enum MusterOrderKind kind,
                       uint32_t type)
{
    if (type < game->types.count && panel->count < MAX_ABILITIES + MAX_CHOICES &&
        !find_button(panel, kind, type, 0)) {
        const MusterType *made = &game->types.items[type];
        Button *button = add_button(
            panel, kind, free_key(panel, CHOICE_KEYS, COUNT_OF(CHOICE_KEYS)), made->name);
        button->value = type;
        button->dimmed = muster_lack(game->client, type, NULL);
        MusterEconomy economy = game_economy(game, type);
        price_add(&button->price, made->costs, made->cost_count);
        price_add(&button->price, economy.uses, economy.use_count);
    }
}

static Button *add_ability(CommandPanel *panel, const Game *game, uint32_t index, uint32_t caster)
{
    MusterAbility ability = game_ability(game, index);
    bool has_key = caster && ability.button >= 1 && ability.button <= COUNT_OF(CHOICE_KEYS) &&
                   !panel_button_for(panel, CHOICE_KEYS[ability.button - 1]);
    Button *button =
        add_button(panel, MUSTER_CAST, has_key ? CHOICE_KEYS[ability.button - 1] : 0, ability.name);
    button->value = index;
    button->caster = caster;
    button->tip = ability.description;
    button->dimmed = true;
    button->wait = button->cooldown = (float)ability.cooldown / (float)game->match.tick_rate;
    price_add(&button->price, ability.costs, ability.cost_count);
    return button;
}

/* A button that several units share is as ready as the readiest of them. */
static void add_abilities_of(CommandPanel *panel, const Game *game, uint32_t id, uint32_t caster)
{
    MusterDetails details = game_details(game, id);
    for (uint32_t i = 0; i < details.cooldown_count; i++) {
        MusterValue ready = details.cooldowns[i];
        Button *button = find_button(panel, MUSTER_CAST, ready.index, caster);
        button = button || panel->count >= MAX_ABILITIES
                     ? button
                     : add_ability(panel, game, ready.index, caster);
        if (button) {
            double wait = fmax((double)ready.amount - game->match.tick, 0) / game->match.tick_rate;
            button->wait = float_min(button->wait, (float)wait);
            button->dimmed = button->dimmed && !muster_can_cast(game->client, id, ready.index);
        }
    }
}

static void add_abilities(CommandPanel *panel, const Game *game, const UnitSelection *selection,
                          uint32_t hero)
{
    add_abilities_of(panel, game, hero, hero);
    for (uint32_t i = 0;
         game->match.ability_count > 0 && selection->own > 0 && i < selection->units.count; i++) {
        if (selection->units.items[i] != hero) {
            add_abilities_of(panel, game, selection->units.items[i], 0);
        }
    }
    for (Button *button = panel->buttons; button < panel->buttons + panel->count; button++) {
        if (!button->key) {
            button->key = button->caster ? free_key(panel, CHOICE_KEYS, COUNT_OF(CHOICE_KEYS))
                                         : free_key(panel, ABILITY_KEYS, COUNT_OF(ABILITY_KEYS));
        }
    }
}

/* What the selected units train and construct. Unless they train, what the team builds too. */
static void add_choices(CommandPanel *panel, const Game *game, const UnitSelection *selection)
{
    for (uint32_t i = 0;
         selection->trainers + selection->builders > 0 && i < selection->units.count; i++) {
        MusterUnit unit;
        if (game_find(game, selection->units.items[i], &unit) && !(unit.flags & MUSTER_UNIT_SITE)) {
            const MusterType *type = type_of(game, &unit);
            MusterEconomy economy = game_economy(game, unit.type);
            for (uint32_t j = 0; j < economy.build_count; j++) {
                add_choice(panel, game, MUSTER_BUILD, economy.builds[j]);
            }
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
    }
    if (selection->gatherers > 0) {
        add_button(panel, MUSTER_GATHER, selection->trainers ? 0 : SDLK_g, NULL);
    }
    if (selection->builders > 0) {
        add_button(panel, MUSTER_REPAIR, has_hero ? 0 : SDLK_d, NULL);
    }
    if (selection->trainers + selection->sites > 0) {
        add_button(panel, MUSTER_CANCEL, SDLK_BACKSPACE, NULL);
    }
    if (selection->sellable > 0) {
        add_button(panel, MUSTER_SELL, SDLK_DELETE, NULL)->price = selection->refund;
    }
    panel->buttons[first].starts_row = true;
    if (selection->movers > selection->gatherers && selection->armed > 0 && !has_hero) {
        add_stances(panel, selection);
    }
}

float price_draw(Canvas *canvas, const Game *game, Vec2 at, const Price *price, Colour colour)
{
    for (const MusterValue *part = price->parts; part < price->parts + price->count; part++) {
        MusterVar var = game_var(game, part->index);
        if (var_is_private(&var)) {
            continue;
        }
        bool is_gold = part->index == MUSTER_VAR_GOLD;
        char text[160];
        snprintf(text, sizeof text, "%d %s", part->amount, is_gold ? "" : var.name);
        if (colour && is_gold) {
            draw_sprite(canvas, SPRITE_COIN, vec2(at.x + 5, at.y + 0.5f), 6, WHITE);
        }
        at.x += is_gold ? 15 : 0;
        if (colour) {
            draw_text(canvas, FONT_SMALL, at, colour, text);
        }
        at.x += text_width(canvas, FONT_SMALL, text) + 6;
    }
    return at.x;
}

static Vec2 size_of(Canvas *canvas, const Game *game, const Button *button)
{
    float label = text_width(canvas, FONT_SMALL, button->label);
    float key = text_width(canvas, FONT_SMALL, key_name(button->key)) + BUTTON_PADDING;
    float price = price_draw(canvas, game, vec2(0, 0), &button->price, 0);
    if (is_tall(button)) {
        float text = float_max(float_max(label, 52) + key, price);
        return vec2(TALL_BUTTON_HEIGHT + text + BUTTON_PADDING, TALL_BUTTON_HEIGHT);
    }
    return vec2(key + label + 2 * BUTTON_PADDING + price, BUTTON_HEIGHT);
}

/* Rows stack upward, and each ends at the right. */
static void lay_out(CommandPanel *panel, Canvas *canvas, const Game *game, Rect room)
{
    float bottom = room.y + room.h;
    for (int first = 0, end; first < panel->count; first = end) {
        float width = 0, height = 0;
        for (end = first; end < panel->count; end++) {
            Button *button = &panel->buttons[end];
            Vec2 size = size_of(canvas, game, button);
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

void panel_update(CommandPanel *panel, Canvas *canvas, Rect room, const Game *game,
                  const UnitSelection *selection, const OrderControl *orders, uint32_t hero)
{
    panel->count = 0;
    if (game->status.state != MUSTER_JOINED || game->match.phase == MUSTER_OVER) {
        return;
    }
    add_abilities(panel, game, selection, hero);
    int abilities = panel->count;
    add_choices(panel, game, selection);
    panel->buttons[abilities].starts_row = true;
    add_orders(panel, selection, hero != 0);
    for (Button *button = panel->buttons; button < panel->buttons + panel->count; button++) {
        button->lit |=
            orders->aiming && orders->aimed == button->kind && orders->subject == button->value;
    }
    lay_out(panel, canvas, game, room);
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
    case MUSTER_CAST:
        orders_aim(orders, MUSTER_CAST, button->value);
        orders->caster = button->caster;
        if (!(game_ability(game, button->value).flags &
              (MUSTER_ABILITY_AT_POINT | MUSTER_ABILITY_AT_UNIT))) {
            orders_cast(orders, game, selection, vec2(0, 0), NULL, shift);
            orders->aiming = false;
        }
        return;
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
