#include "scene/effects.h"

#include "game/rules.h"

#include <stdio.h>

#define LONG_AGO (-1000.0f)
#define FIRE 0xffb45affu
#define MELEE_RANGE 3.0f

static uint32_t pose_slot(uint32_t unit)
{
    return (unit * 0x9e3779b1u >> 16) % POSE_SLOTS;
}

Pose effects_pose(const Effects *effects, uint32_t unit)
{
    uint32_t slot = pose_slot(unit);
    return effects->posing[slot] && effects->poses[slot].unit == unit
               ? effects->poses[slot]
               : (Pose){unit, LONG_AGO, LONG_AGO, LONG_AGO, LONG_AGO};
}

static Pose *edit_pose(Effects *effects, uint32_t unit)
{
    Pose *pose = &effects->poses[pose_slot(unit)];
    *pose = effects_pose(effects, unit);
    effects->posing[pose_slot(unit)] = true;
    return pose;
}

static void add(EffectRing *ring, Effect effect)
{
    ring->items[ring->next++ % MAX_EFFECTS] = effect;
}

void effects_update(Effects *effects, const Game *game)
{
    if (game->time < effects->time - 0.5) {
        memset(effects, 0, sizeof *effects);
    }
    effects->time = game->time;
    for (int i = 0; i < POSE_SLOTS / 64; i++) {
        uint32_t slot = effects->next_to_expire++ % POSE_SLOTS;
        const Pose *pose = &effects->poses[slot];
        effects->posing[slot] =
            effects->posing[slot] &&
            game->time < 1 + float_max(pose->swing_lands, float_max(pose->hit, pose->died));
    }
}

/* `effect` starts when it is fired, and lasts as long as it flies. */
static void add_shot(Effects *effects, Effect effect, const MusterType *type,
                     const MusterUnit *target)
{
    effect.to = place_of(target);
    effect.kind = type->splash > 0 ? EFFECT_SHELL : EFFECT_ARROW;
    effect.unit = target->id;
    add(&effects->air, effect);
    if (type->splash > 0) {
        effect.starts += effect.lasts;
        add(&effects->air, (Effect){EFFECT_BLAST, effect.starts, 0.4f, effect.to, effect.to,
                                    .size = type->splash, FIRE});
        add(&effects->ground, (Effect){EFFECT_STAIN, effect.starts, 6, effect.to, effect.to,
                                       .size = type->splash, 0x1a140e60u});
    }
}

static void add_swing(Effects *effects, Effect effect, const MusterType *type, float windup)
{
    Pose *pose = edit_pose(effects, effect.unit);
    pose->swing_starts = effect.starts;
    pose->swing_lands = effect.starts + windup;
    if (type->range <= MELEE_RANGE) {
        effect.kind = EFFECT_SLASH;
        effect.starts += windup;
        effect.lasts = 0.18f;
        effect.size = float_max(type->range * 0.8f, type->radius * 2);
        add(&effects->air, effect);
    }
}

static void cancel_swing(Effects *effects, uint32_t unit, float time)
{
    Pose *pose = edit_pose(effects, unit);
    pose->swing_starts = pose->swing_lands = LONG_AGO;
    for (Effect *effect = effects->air.items; effect < effects->air.items + MAX_EFFECTS; effect++) {
        if (effect->kind == EFFECT_SLASH && effect->unit == unit && effect->starts >= time) {
            effect->lasts = 0;
        }
    }
}

static void add_mark(EffectRing *ring, Effect effect, EffectKind kind, float lasts, float size,
                     Colour colour)
{
    add(ring, (Effect){kind, effect.starts, lasts, effect.from, effect.from, 0, size, colour});
}

static bool is_hero(const Game *game, const MusterUnit *unit)
{
    return unit->id && type_of(game, unit)->flags & MUSTER_TYPE_STEERED;
}

/* Numbers would bury a battle, so only heroes' blows and wounds have them. */
static void add_hit(Effects *effects, const Game *game, Effect effect, const MusterUnit *unit,
                    const MusterUnit *attacker, int32_t amount)
{
    edit_pose(effects, unit->id)->hit = effect.starts;
    if (is_hero(game, unit) || is_hero(game, attacker)) {
        add_mark(&effects->air, effect, EFFECT_NUMBER, 0.8f, -amount, is_mine(unit) ? BAD : PALE);
    }
    const MusterType *type = attacker->id ? type_of(game, attacker) : NULL;
    bool is_instant = type && type->range > MELEE_RANGE &&
                      effects_pose(effects, attacker->id).swing_lands > effect.starts - 0.01f;
    if (is_instant) {
        add(&effects->air, (Effect){EFFECT_ARROW, effect.starts, 0.1f, place_of(attacker),
                                    effect.from, .colour = PALE});
    }
}

void effects_add(Effects *effects, const Game *game, const MusterEvent *event)
{
    MusterUnit unit = {0}, other = {0};
    if (!event->unit || event->x < 0) {
        return;
    }
    game_find(game, event->other, &other);
    const MusterType *type = game_find(game, event->unit, &unit) ? type_of(game, &unit) : NULL;
    float rate = game->match.tick_rate, size = type ? extent_of(type) : 0.4f;
    Vec2 at = vec2(event->x, event->y);
    Effect effect = {
        .starts = event->tick / rate, .from = at, .to = at, event->unit, .colour = PALE};
    Colour team = game->colours[(uint8_t)event->team];
    if (event->kind == MUSTER_EVENT_SWING && type) {
        add_swing(effects, effect, type, event->amount / rate);
    } else if (event->kind == MUSTER_EVENT_SHOT && type && other.id && event->amount > 0) {
        effect.lasts = event->amount / rate;
        add_shot(effects, effect, type, &other);
    } else if (event->kind == MUSTER_EVENT_CANCEL) {
        cancel_swing(effects, event->unit, effect.starts);
    } else if (event->kind == MUSTER_EVENT_HIT && type) {
        add_hit(effects, game, effect, &unit, &other, event->amount);
    } else if (event->kind == MUSTER_EVENT_HEAL && event->amount > 0) {
        add_mark(&effects->air, effect, EFFECT_NUMBER, 0.8f, event->amount, GOOD);
    } else if (event->kind == MUSTER_EVENT_DEATH) {
        edit_pose(effects, event->unit)->died = effect.starts;
        add_mark(&effects->air, effect, EFFECT_PUFF, 0.35f, size * 2.4f, colour_light(team, 0.4f));
        add_mark(&effects->ground, effect, EFFECT_STAIN, 14, size * 2,
                 colour_fade(colour_light(team, -0.68f), 0.6f));
    } else if (event->kind == MUSTER_EVENT_GOAL) {
        add_mark(&effects->air, effect, EFFECT_BLAST, 0.7f, 2.5f, BAD);
    } else if (event->kind == MUSTER_EVENT_CAST) {
        effect.from = other.id ? place_of(&other) : effect.from;
        MusterAbility ability = game_ability(game, event->index);
        add_mark(&effects->air, effect, EFFECT_BLAST, 0.45f,
                 ability.area > 0 ? float_min(ability.area, 16) : size + 1.2f,
                 colour_for_name(ability.name));
    } else if (event->kind == MUSTER_EVENT_MORPH || event->kind == MUSTER_EVENT_CONVERT ||
               event->kind == MUSTER_EVENT_TELEPORT) {
        add_mark(&effects->air, effect, EFFECT_PUFF, 0.45f, size * 3, PALE);
    }
}

static void draw_slash(Canvas *canvas, const Game *game, const Camera *camera, const Effect *effect,
                       float age)
{
    MusterUnit unit;
    if (game_find(game, effect->unit, &unit)) {
        float opacity = is_hero(game, &unit) ? 1 : float_clamp(camera->zoom / 40, 0.3f, 0.7f);
        draw_turned(canvas, SPRITE_SLASH, to_screen(camera, place_of(&unit)),
                    effect->size * camera->zoom, heading(unit.facing + 0.5f - age),
                    colour_fade(WHITE, opacity * (1 - age * age)));
    }
}

static void draw_arrow(Canvas *canvas, const Game *game, const Camera *camera, const Effect *effect,
                       float age)
{
    MusterUnit target;
    Vec2 to = game_find(game, effect->unit, &target) ? place_of(&target) : effect->to;
    Vec2 tip = point_between(effect->from, to, age);
    Vec2 tail = vec2_add_scaled(tip, vec2_direction(vec2_sub(to, effect->from), vec2(1, 0)), -0.7f);
    draw_line(canvas, to_screen(camera, tail), to_screen(camera, tip),
              float_max(1.1f, camera->zoom * 0.08f), 0xfff3cfe0u);
}

static void draw_shell(Canvas *canvas, const Camera *camera, const Effect *effect, float age)
{
    Vec2 below = to_screen(camera, point_between(effect->from, effect->to, age));
    float height = age * (1 - age) * vec2_distance(effect->from, effect->to) * 0.6f;
    Vec2 at = vec2(below.x, below.y - height * camera->zoom);
    draw_sprite(canvas, SPRITE_GLOW, below, camera->zoom * 0.35f, colour_fade(BLACK, 0.5f));
    draw_sprite(canvas, SPRITE_GLOW, at, camera->zoom * 0.6f, FIRE);
    draw_sprite(canvas, SPRITE_DISC, at, camera->zoom * 0.17f, 0xfff6dcffu);
}

static void draw_number(Canvas *canvas, const Effect *effect, Vec2 at, float age)
{
    char text[16];
    snprintf(text, sizeof text, effect->size > 0 ? "+%.0f" : "%.0f", fabsf(effect->size));
    at.y -= 20 + 28 * age;
    draw_centred(canvas, FONT_MEDIUM, vec2(at.x + 1, at.y + 1), colour_fade(BLACK, 2 - 2 * age),
                 text);
    draw_centred(canvas, FONT_MEDIUM, at, colour_fade(effect->colour, 2 - 2 * age), text);
}

/* `age` runs from 0 to 1. */
static void draw_effect(Canvas *canvas, const Game *game, const Camera *camera,
                        const Effect *effect, float age)
{
    Vec2 at = to_screen(camera, effect->to);
    float reach = effect->size * camera->zoom, swell = 0.4f + 0.7f * sqrtf(age);
    switch (effect->kind) {
    case EFFECT_SLASH:
        draw_slash(canvas, game, camera, effect, age);
        break;
    case EFFECT_ARROW:
        draw_arrow(canvas, game, camera, effect, age);
        break;
    case EFFECT_SHELL:
        draw_shell(canvas, camera, effect, age);
        break;
    case EFFECT_BLAST:
        draw_sprite(canvas, SPRITE_GLOW, at, 1.4f * reach * swell,
                    colour_fade(colour_light(effect->colour, 0.6f - age), 1 - age * age));
        draw_sprite(canvas, SPRITE_RING, at, reach * swell, colour_fade(effect->colour, 1 - age));
        break;
    case EFFECT_PUFF:
        draw_sprite(canvas, SPRITE_RING, at, reach * swell, colour_fade(effect->colour, 1 - age));
        break;
    case EFFECT_STAIN:
        draw_sprite(canvas, SPRITE_GLOW, at, reach, colour_fade(effect->colour, 2 - 2 * age));
        break;
    case EFFECT_NUMBER:
        draw_number(canvas, effect, at, age);
        break;
    }
}

void effects_draw(const EffectRing *ring, Canvas *canvas, const Game *game, const Camera *camera)
{
    Rect view = rect_grow(camera_view(camera), 16);
    for (const Effect *effect = ring->items; effect < ring->items + MAX_EFFECTS; effect++) {
        float since = (float)game->time - effect->starts;
        if (since >= 0 && since < effect->lasts && rect_contains(view, effect->to)) {
            draw_effect(canvas, game, camera, effect, since / effect->lasts);
        }
    }
}
