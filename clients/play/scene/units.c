#include "scene/units.h"

#include "common/integer.h"

#define BODY_SCALE 1.45f /* from a radius to its sprite's reach */
#define GEAR_SCALE 2.5f
#define LEAST_RADIUS 1.5f    /* pixels, however far the camera is */
#define DETAILED_RADIUS 3.0f /* smaller than this, a unit is a dot */
#define FLASH_SECONDS 0.14f
#define RECOVERY_SECONDS 0.25f
#define FALLING_SECONDS 0.5f

typedef struct Figure {
    Vec2 at;
    float radius; /* pixels */
    float facing;
    float strike; /* from -1, wound up, to 1, struck */
    Colour body, gear;
} Figure;

static Sprite gear_of(const Game *game, const MusterType *type)
{
    if (is_worker(game, type_index(game, type))) {
        return SPRITE_PICK;
    }
    if (!(type->flags & MUSTER_TYPE_ARMED)) {
        return SPRITE_EYES;
    }
    if (type->range > 3) {
        return type->splash > 0 ? SPRITE_BARREL : SPRITE_BOW;
    }
    if (type->flags & MUSTER_TYPE_STEERED) {
        return SPRITE_CREST;
    }
    return type->speed > 5.5f ? SPRITE_LANCE : SPRITE_SWORD;
}

static void draw_gear(Canvas *canvas, Sprite gear, const Figure *figure, float reach)
{
    bool swings = gear == SPRITE_SWORD || gear == SPRITE_CREST || gear == SPRITE_PICK;
    Vec2 way = heading(figure->facing - (swings ? 1.1f * figure->strike : 0));
    float thrust = swings ? 0 : figure->strike * (gear == SPRITE_LANCE ? 0.3f : -0.1f);
    draw_turned(canvas, gear, vec2_add_scaled(figure->at, way, thrust * reach), reach, way,
                figure->gear);
}

static void draw_building(Canvas *canvas, const MusterType *type, const Figure *figure)
{
    float reach = figure->radius * 1.12f;
    bool is_armed = type->flags & MUSTER_TYPE_ARMED;
    if (figure->radius < DETAILED_RADIUS) {
        draw_rect(canvas, rect_around(figure->at, reach), figure->body);
    } else if (is_armed || type->train_count > 0 || type->footprint > 1) {
        Colour usual = usual_colour(type->name);
        draw_sprite(canvas, SPRITE_STONES, figure->at, reach,
                    usual ? usual & (figure->gear | ~0xffu) : figure->gear);
        draw_sprite(canvas, type->train_count ? SPRITE_ROOF : SPRITE_DOME, figure->at,
                    reach * (type->footprint > 1 ? 1 : 1.25f), figure->body);
    } else {
        draw_sprite(canvas, SPRITE_CRATE, figure->at, reach, figure->gear);
        draw_sprite(canvas, SPRITE_DOME, figure->at, reach * 0.65f, figure->body);
    }
    if (is_armed && figure->radius >= DETAILED_RADIUS) {
        Sprite gear = type->splash == 0 && type->range > 8 ? SPRITE_BOW : SPRITE_BARREL;
        draw_gear(canvas, gear, figure, reach * 1.4f);
    }
}

/* Something to pick up, or a marker. */
static bool is_item(const MusterType *type)
{
    return (type->flags & (MUSTER_TYPE_UNTARGETABLE | MUSTER_TYPE_ARMED | MUSTER_TYPE_STEERED)) ==
           MUSTER_TYPE_UNTARGETABLE;
}

/* Then it matters whose a flag is. */
static bool has_rival_players(const Game *game)
{
    uint32_t seated = 0;
    for (uint32_t i = 0; i < game->match.team_count; i++) {
        seated += game_team(game, i).seats > 0;
    }
    return seated > 1;
}

static void draw_item(Canvas *canvas, const Game *game, const MusterType *type,
                      const Figure *figure)
{
    Colour colour = colour_for_name(type->name);
    float radius = float_max(figure->radius, 3);
    draw_sprite(canvas, SPRITE_GLOW, figure->at, 2 * radius, colour_fade(colour, 0.55f));
    if (has_rival_players(game)) {
        draw_sprite(canvas, SPRITE_DISC, figure->at, 1.2f * radius, figure->body);
    }
    draw_turned(canvas, SPRITE_BLOCK, figure->at, 0.7f * radius, heading(TURN / 8),
                colour_light(colour, -0.45f));
    draw_turned(canvas, SPRITE_BLOCK, figure->at, 0.52f * radius, heading(TURN / 8), colour);
}

/* A timed status tints it, and one that hides it makes it see-through. */
static void show_statuses(const Game *game, const MusterUnit *unit, Figure *figure)
{
    MusterDetails details = game_details(game, unit->id);
    Colour plain = figure->body;
    bool hidden = false;
    for (uint32_t i = 0; i < details.effect_count; i++) {
        MusterEffect status = game_effect(game, details.effects[i].index);
        figure->body =
            status.duration ? colour_mix(plain, colour_for_name(status.name), 0.4f) : figure->body;
        hidden |= status.flags & MUSTER_EFFECT_HIDES;
    }
    figure->body = colour_fade(figure->body, hidden ? 0.45f : 1);
    figure->gear = colour_fade(figure->gear, hidden ? 0.45f : 1);
}

/* A shadow and wings for what flies, and a hull for any other class than ground. */
static void draw_vehicle(Canvas *canvas, const MusterType *type, const Figure *figure)
{
    if (type->moves == 0) {
        return;
    }
    bool flies = type->flags & MUSTER_TYPE_FLYING;
    Vec2 at = figure->at, along = vec2_scale(heading(figure->facing), figure->radius),
         across = vec2_right(along);
    if (flies) {
        draw_sprite(canvas, SPRITE_GLOW, vec2(at.x + figure->radius, at.y + 1.8f * figure->radius),
                    1.8f * figure->radius, colour_fade(BLACK, 0.55f));
    }
    Vec2 side = vec2_add_scaled(at, along, flies ? -0.9f : -0.4f);
    float width = flies ? 2.3f : 1.25f;
    Vec2 corners[] = {
        vec2_add_scaled(at, along, flies ? 1 : 2.2f), vec2_add_scaled(side, across, width),
        vec2_add_scaled(at, along, flies ? -0.5f : -1.9f), vec2_add_scaled(side, across, -width)};
    draw_quad(canvas, corners,
              flies ? colour_light(figure->body, 0.45f)
                    : (0x7a5530ffu & ~0xffu) | (figure->body & 0xff));
}

/* A heap of what it yields, in place of a building. */
static void draw_source(Canvas *canvas, const Figure *figure, Colour goods)
{
    static const Vec2 LUMPS[] = {{-0.4f, 0.3f},    {0.38f, 0.36f},  {0.05f, -0.42f},
                                 {-0.45f, -0.25f}, {0.48f, -0.18f}, {0, 0.05f}};
    draw_sprite(canvas, SPRITE_STONES, figure->at, figure->radius * 1.12f, figure->gear);
    draw_sprite(canvas, SPRITE_DOME, figure->at, figure->radius,
                colour_light(figure->body, -0.45f));
    for (size_t i = 0; i < COUNT_OF(LUMPS); i++) {
        Vec2 at = vec2_add_scaled(figure->at, LUMPS[i], figure->radius);
        draw_turned(canvas, SPRITE_BLOCK, at, 0.2f * figure->radius, heading((float)i),
                    colour_mix(goods, figure->body, 0.06f * (float)i));
    }
}

/* The building grows within the outline of its cells. */
static void draw_site(Canvas *canvas, const MusterType *type, Figure figure, float progress)
{
    Rect cells = rect_around(figure.at, figure.radius);
    draw_rect(canvas, cells, colour_fade(0x8a6b45ffu, 0.6f));
    draw_frame(canvas, cells, 2, figure.body);
    figure.radius *= 0.4f + 0.55f * progress;
    figure.body = colour_fade(figure.body, 0.45f + 0.4f * progress);
    figure.gear = colour_fade(figure.gear, 0.45f + 0.4f * progress);
    draw_building(canvas, type, &figure);
}

/* On its back. */
static void draw_load(Canvas *canvas, const Figure *figure, Colour goods)
{
    Vec2 way = heading(figure->facing),
         at = vec2_add_scaled(figure->at, way, -0.9f * figure->radius);
    draw_turned(canvas, SPRITE_BLOCK, at, 0.7f * figure->radius, way, colour_light(goods, -0.55f));
    draw_turned(canvas, SPRITE_BLOCK, at, 0.55f * figure->radius, way, goods);
}

static void draw_figure(Canvas *canvas, const Game *game, const MusterType *type,
                        const Figure *figure)
{
    MusterEconomy economy =
        type->footprint ? game_economy(game, type_index(game, type)) : (MusterEconomy){0};
    if (economy.yield_count > 0) {
        draw_source(canvas, figure, colour_for_name(game_var(game, economy.yields[0].index).name));
    } else if (type->footprint) {
        draw_building(canvas, type, figure);
    } else if (is_item(type)) {
        draw_item(canvas, game, type, figure);
    } else if (figure->radius < DETAILED_RADIUS) {
        draw_sprite(canvas, SPRITE_DISC, figure->at, figure->radius, figure->body);
    } else {
        draw_vehicle(canvas, type, figure);
        draw_sprite(canvas, SPRITE_BODY, figure->at, figure->radius * BODY_SCALE, figure->body);
        /* Small, all that it carries would drown the team's colour. */
        Figure faded = *figure;
        faded.gear = colour_fade(figure->gear, (figure->radius - 1.5f) / 6);
        draw_gear(canvas, gear_of(game, type), &faded, figure->radius * GEAR_SCALE);
    }
}

static void draw_unit(Canvas *canvas, const Game *game, const MusterUnit *unit,
                      const Figure *figure)
{
    const MusterType *type = type_of(game, unit);
    MusterDetails details = unit->flags & MUSTER_UNIT_DETAILED && !is_dead(unit)
                                ? game_details(game, unit->id)
                                : (MusterDetails){0};
    if (unit->flags & MUSTER_UNIT_SITE) {
        draw_site(canvas, type, *figure, details.progress);
    } else {
        draw_figure(canvas, game, type, figure);
    }
    if (details.load_count > 0 && figure->radius >= DETAILED_RADIUS) {
        draw_load(canvas, figure, colour_for_name(game_var(game, details.loads[0].index).name));
    }
}

void units_draw_portrait(Canvas *canvas, const Game *game, const MusterType *type, Vec2 centre,
                         float reach, Colour colour)
{
    if (game_economy(game, type_index(game, type)).research >= 0) {
        for (int i = -1; i <= 1; i += 2) {
            draw_turned(canvas, SPRITE_CHEVRON, vec2(centre.x, centre.y + 0.3f * reach * (float)i),
                        0.8f * reach, heading(-TURN / 4), colour_for_name(type->name));
        }
        return;
    }
    Figure figure = {centre,         type->footprint ? reach : reach * 0.68f, -TURN / 8, 0, colour,
                     colour | ~0xffu};
    draw_figure(canvas, game, type, &figure);
}

static float strike_at(const Pose *pose, float time)
{
    if (time < pose->swing_starts) {
        return 0;
    }
    if (time < pose->swing_lands) {
        return -(time - pose->swing_starts) / (pose->swing_lands - pose->swing_starts);
    }
    return float_max(0, 1 - (time - pose->swing_lands) / RECOVERY_SECONDS);
}

static float radius_of(const Camera *camera, const MusterType *type)
{
    return float_max(extent_of(type) * camera->zoom, LEAST_RADIUS);
}

static Figure figure_of(const Game *game, const Camera *camera, const MusterUnit *unit, Pose pose)
{
    static const float SHADES[] = {0, 0.16f, -0.14f}; /* to tell a team's types apart */
    float time = (float)game->time;
    Figure figure = {to_screen(camera, place_of(unit)),
                     radius_of(camera, type_of(game, unit)),
                     unit->facing,
                     strike_at(&pose, time),
                     colour_light(game->colours[unit->team], SHADES[unit->type % 3]),
                     WHITE};
    if (unit->flags & UNIT_REMEMBERED) {
        figure.body = colour_light(figure.body, -0.5f);
        figure.gear = colour_light(WHITE, -0.5f);
    } else if (unit->flags & MUSTER_UNIT_DETAILED) {
        show_statuses(game, unit, &figure);
    }
    if (is_dead(unit)) {
        float fallen = float_min((time - pose.died) / FALLING_SECONDS, 1);
        figure.body = colour_fade(colour_light(figure.body, -0.55f), 1 - 0.7f * fallen);
        figure.gear = colour_fade(MUTED, 1 - fallen);
        figure.radius *= 1 - 0.25f * fallen;
    } else if (time - pose.hit < FLASH_SECONDS) {
        figure.body = colour_light(figure.body, 1 - 0.6f * (time - pose.hit) / FLASH_SECONDS);
    }
    return figure;
}

static void draw_ring(Canvas *canvas, const Camera *camera, const MusterUnit *unit,
                      const MusterType *type)
{
    Vec2 at = to_screen(camera, place_of(unit));
    float radius = radius_of(camera, type);
    Colour colour = colour_fade(is_mine(unit) ? 0xb9ffa0ffu : GOLD, 0.5f + radius / 30);
    if (type->footprint) {
        draw_frame(canvas, rect_around(at, radius + 3), 2, colour);
    } else {
        draw_sprite(canvas, SPRITE_RING, at, radius * 1.25f + 1.5f, colour);
    }
}

/* Above a unit, from the bottom up: its first var with a maximum, its health, and its statuses. */
static void draw_bars(Canvas *canvas, const Game *game, const Camera *camera,
                      const MusterUnit *unit)
{
    float radius = radius_of(camera, type_of(game, unit));
    Vec2 at = to_screen(camera, place_of(unit));
    float half = roundf(float_clamp(radius, 3, 40)), height = roundf(float_clamp(radius / 4, 1, 4));
    Rect bar = {roundf(at.x) - half, roundf(at.y - radius * 1.15f) - height - 2, 2 * half, height};
    MusterDetails details =
        unit->flags & MUSTER_UNIT_DETAILED ? game_details(game, unit->id) : (MusterDetails){0};
    for (uint32_t i = 0; i < details.var_count; i++) {
        MusterVar var = game_var(game, details.vars[i].index);
        if (var_is_bounded(&var)) {
            draw_gauge(canvas, bar, var_fraction(&var, details.vars[i].amount),
                       colour_for_name(var.name));
            bar.y -= height + 2;
            break;
        }
    }
    if (unit->flags & MUSTER_UNIT_SITE) {
        draw_gauge(canvas, bar, details.progress, CALM);
        bar.y -= height + 2;
    }
    if (unit->hp < unit->max_hp) {
        float fraction = (float)unit->hp / (float)unit->max_hp;
        draw_gauge(canvas, bar, fraction,
                   fraction > 0.5f ? colour_mix(GOLD, GOOD, 2 * fraction - 1)
                                   : colour_mix(BAD, GOLD, 2 * fraction));
        bar.y -= height + 2;
    }
    float dot = float_clamp(radius / 3.5f, 1.5f, 4), pitch = 2 * dot + 2;
    Vec2 mark =
        vec2(at.x - pitch * ((float)details.effect_count - 1) / 2, bar.y + height - dot - 1);
    for (uint32_t i = 0; i < details.effect_count; i++, mark.x += pitch) {
        draw_sprite(canvas, SPRITE_DISC, mark, dot + 1, colour_fade(BLACK, 0.7f));
        draw_sprite(canvas, SPRITE_DISC, mark, dot,
                    colour_for_name(game_effect(game, details.effects[i].index).name));
    }
}

/* From the bottom up, so that no unit covers another's ring or bar. */
typedef enum UnitLayer {
    LAYER_GROUND,
    LAYER_BODIES,
    LAYER_AIR,
    LAYER_RINGS,
    LAYER_BARS,
    LAYER_COUNT
} UnitLayer;

static UnitLayer layer_of(const MusterUnit *unit, const MusterType *type)
{
    if (is_dead(unit) || type->footprint) {
        return LAYER_GROUND;
    }
    return type->flags & MUSTER_TYPE_FLYING ? LAYER_AIR : LAYER_BODIES;
}

uint32_t units_draw(Canvas *canvas, const Game *game, const Camera *camera, const Effects *effects,
                    const UnitSelection *selection)
{
    Rect view = rect_grow(camera_view(camera), 10);
    uint32_t shown = 0;
    for (UnitLayer layer = 0; layer < LAYER_COUNT; layer++) {
        for (uint32_t i = 0; i < game->units.count; i++) {
            const MusterUnit *unit = &game->units.items[i];
            const MusterType *type = type_of(game, unit);
            if (!rect_contains(view, place_of(unit))) {
                continue;
            }
            if (layer == layer_of(unit, type)) {
                Figure figure = figure_of(game, camera, unit, effects_pose(effects, unit->id));
                if (figure.radius < DETAILED_RADIUS && selection_has(selection, unit->id)) {
                    figure.body = colour_light(figure.body, 0.65f);
                }
                draw_unit(canvas, game, unit, &figure);
                shown++;
            }
            if (radius_of(camera, type) < DETAILED_RADIUS) {
                continue;
            }
            if (layer == LAYER_RINGS && selection_has(selection, unit->id)) {
                draw_ring(canvas, camera, unit, type);
            }
            if (layer == LAYER_BARS && !is_dead(unit) &&
                (unit->hp < unit->max_hp || unit->flags & MUSTER_UNIT_DETAILED)) {
                draw_bars(canvas, game, camera, unit);
            }
        }
    }
    return shown;
}
