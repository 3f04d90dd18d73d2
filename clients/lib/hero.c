/*
 * The player's own hero is shown where the inputs that are still on their way will have taken it.
 * When the server knows better, as after a bump, the difference fades out instead of jumping.
 */
#include "client.h"

#include "common/integer.h"

static const double PREDICTION_SECONDS = 1; /* after the last input; the usual view has caught up */
static const double FADE_SECONDS = 0.1;
static const float MAX_FADED_ERROR = 4; /* cells; anything larger is a jump */

static int8_t stick(float value)
{
    return (int8_t)roundf(float_clamp(value, -1, 1) * STEER_FULL);
}

void muster_steer(MusterClient *client, uint32_t id, float x, float y, int32_t attack)
{
    HeroPrediction *hero = &client->hero;
    if (id != hero->unit) {
        *hero = (HeroPrediction){.unit = id, .sequence = hero->sequence};
    }
    Vec2 direction = id && vec2_is_finite(vec2(x, y)) ? vec2_at_most_unit(vec2(x, y)) : vec2(0, 0);
    hero->held = (Steer){stick(direction.x), stick(direction.y), attack && id ? STEER_ATTACK : 0};
    hero->attack_pending |= attack && id;
}

static Vec2 predicted_place(const HeroPrediction *hero)
{
    return vec2_add_scaled(hero->before, vec2_sub(hero->after, hero->before),
                           (float)fmin(hero->phase, 1));
}

static void add_error(HeroPrediction *hero, Vec2 shown, Vec2 meant)
{
    hero->error = vec2_add(hero->error, vec2_sub(shown, meant));
    hero->error = vec2_length(hero->error) < MAX_FADED_ERROR ? hero->error : vec2(0, 0);
}

static void play_input(MusterClient *client, uint32_t sequence)
{
    HeroPrediction *hero = &client->hero;
    const Track *track = tracks_find(&client->tracks, hero->unit);
    const UnitType *type = track ? definitions_type(&client->definitions, track->type) : NULL;
    hero->before = hero->after;
    if (type && hero->report.can_move) {
        float length = hero->report.step > 0 ? hero->report.step : type->step;
        Vec2 step = vec2_scale(steer_direction(hero->inputs[sequence % HERO_HISTORY]), length);
        hero->after = client_walk(client, &type->info, hero->before, step);
    }
}

void hero_correct(MusterClient *client, const HeroReport *report)
{
    HeroPrediction *hero = &client->hero;
    if (report->sequence >= client->session.hero.sequence) {
        client->session.hero = *report;
    }
    if (!hero->predicting || report->unit != hero->unit ||
        client->session.number < hero->report_number || report->sequence < hero->report.sequence ||
        hero->sequence - report->sequence >= HERO_HISTORY) {
        return;
    }
    Vec2 shown = predicted_place(hero);
    hero->report = *report;
    hero->report_number = client->session.number;
    hero->before = hero->after = report->position;
    for (uint32_t sequence = report->sequence; sequence != hero->sequence;) {
        play_input(client, ++sequence);
    }
    add_error(hero, shown, predicted_place(hero));
}

static Vec2 usual_place(const MusterClient *client, const Track *track)
{
    MusterUnit unit;
    track_show(track, client->timeline.shown, &unit);
    return vec2(unit.x, unit.y);
}

static void start_predicting(MusterClient *client, const Track *track)
{
    HeroPrediction *hero = &client->hero;
    const UnitType *type = definitions_type(&client->definitions, track->type);
    const UnitSample *newest = track_newest(track);
    hero->predicting = true;
    hero->phase = 1;
    hero->before = hero->after = newest->position;
    hero->report = (HeroReport){.sequence = hero->sequence,
                                .can_move = type && type->info.flags & MUSTER_TYPE_STEERED &&
                                            track->team == client->setup.team &&
                                            !(newest->flags & UNIT_FLAG_DEAD)};
    if (type) {
        UnitStats stats = track_stats(&client->definitions, type, track);
        hero->report.can_move &=
            stats.speed > 0 && !(stats.effect_flags & MUSTER_EFFECT_STOPS_MOVING);
        hero->report.step =
            stats.speed == type->info.speed ? 0 : stats.speed / (float)client->setup.tick_rate;
    }
    add_error(hero, usual_place(client, track), hero->after);
}

/* Each message repeats the inputs that the server has not yet used, so a loss costs nothing. */
static void send_inputs(MusterClient *client)
{
    HeroPrediction *hero = &client->hero;
    InputMessage input = {.unit = hero->unit,
                          .newest = hero->sequence,
                          .count =
                              u32_min(hero->sequence - hero->report.sequence, INPUT_MAX_REPEATS)};
    for (uint32_t i = 0; i < input.count; i++) {
        input.steers[i] = hero->inputs[(hero->sequence - input.count + 1 + i) % HERO_HISTORY];
    }
    uint8_t buffer[64];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    input_write(&packet, &input);
    client_send_unreliably(client, &packet);
    hero->resent = hero->phase;
}

static void make_inputs(MusterClient *client)
{
    HeroPrediction *hero = &client->hero;
    while (hero->phase >= 1) {
        Steer input = hero->held;
        input.buttons |= hero->attack_pending ? STEER_ATTACK : 0;
        hero->attack_pending = false;
        hero->inputs[++hero->sequence % HERO_HISTORY] = input;
        play_input(client, hero->sequence);
        hero->phase -= 1;
    }
    send_inputs(client);
}

uint32_t muster_input(MusterClient *client, uint32_t id, float x, float y, int32_t attack)
{
    HeroPrediction *hero = &client->hero;
    const Track *track = tracks_find(&client->tracks, id);
    if (!track || !client_is_joined(client)) {
        return 0;
    }
    muster_steer(client, id, x, y, attack);
    if (!hero->predicting) {
        start_predicting(client, track);
    }
    hero->phase = 1;
    make_inputs(client);
    hero->held = (Steer){0};
    client_send_due(client);
    return hero->sequence;
}

int32_t muster_hero(const MusterClient *client, MusterHero *hero)
{
    const HeroReport *report = &client->session.hero;
    MusterHero ours = {0,
                       report->unit,
                       report->sequence,
                       report->position.x,
                       report->position.y,
                       report->can_move};
    return report->unit && copy_out(hero, &ours, sizeof ours);
}

void hero_advance(MusterClient *client, double elapsed_ticks)
{
    HeroPrediction *hero = &client->hero;
    const Track *track = tracks_find(&client->tracks, hero->unit);
    if (!track || !client_is_joined(client) || client->phase == MUSTER_WAITING) {
        hero->predicting = false;
        hero->attack_pending = false;
        return;
    }
    double tick_rate = client->setup.tick_rate;
    bool active = hero->held.x || hero->held.y || hero->held.buttons || hero->attack_pending;
    hero->error =
        vec2_scale(hero->error, expf((float)(-elapsed_ticks / (FADE_SECONDS * tick_rate))));
    if (active && !hero->predicting) {
        start_predicting(client, track);
    } else {
        /* Time spent at rest, or in a stall, is not made up for. */
        hero->phase = active ? fmin(fmin(hero->phase, 1) + elapsed_ticks, INPUT_MAX_REPEATS / 2.0)
                             : hero->phase + elapsed_ticks;
    }
    if (active && hero->phase >= 1) {
        make_inputs(client);
    } else if (hero->predicting && hero->phase > PREDICTION_SECONDS * tick_rate) {
        hero->predicting = false;
        add_error(hero, hero->after, usual_place(client, track));
    } else if (hero->predicting && hero->report.sequence != hero->sequence &&
               hero->phase >= hero->resent + 1) {
        send_inputs(client);
    }
}

void hero_show(const HeroPrediction *hero, MusterUnit *unit)
{
    Vec2 place = hero->predicting ? predicted_place(hero) : vec2(unit->x, unit->y);
    unit->x = place.x + hero->error.x;
    unit->y = place.y + hero->error.y;
    if (hero->predicting) {
        Steer input = hero->inputs[hero->sequence % HERO_HISTORY];
        bool turns = (input.x || input.y) && !input.buttons && hero->report.can_move;
        unit->facing = turns ? atan2f(input.y, input.x) : unit->facing;
        unit->flags |= MUSTER_UNIT_PREDICTED;
    }
}
