/* What events look like: swings, shots, hits and deaths. All times are the match's. */
#pragma once

#include "draw/text.h"
#include "game/camera.h"

enum {
    MAX_EFFECTS = 4096,
    POSE_SLOTS = 1 << 16
};

/* What has lately happened to one unit. */
typedef struct Pose {
    uint32_t unit;
    float swing_starts, swing_lands, hit, died;
} Pose;

typedef enum EffectKind {
    EFFECT_SLASH,
    EFFECT_ARROW,
    EFFECT_SHELL,
    EFFECT_BLAST,
    EFFECT_PUFF,
    EFFECT_STAIN,
    EFFECT_NUMBER
} EffectKind;

typedef struct Effect {
    EffectKind kind;
    float starts, lasts;
    Vec2 from, to;
    uint32_t unit; /* who makes a slash, or whom an arrow follows */
    float size;    /* cells, or the number */
    Colour colour;
} Effect;

/* The oldest effect gives way to a new one, and so does a pose whose slot is wanted. */
typedef struct EffectRing {
    Effect items[MAX_EFFECTS];
    uint32_t next;
} EffectRing;

typedef struct Effects {
    EffectRing ground, air;
    Pose poses[POSE_SLOTS];
    bool posing[POSE_SLOTS]; /* most units are not, and this is small enough to stay in the cache */
    uint32_t next_to_expire;
    double time;
} Effects;

/* Once a frame, before its events. Forgets everything if a replay has gone back. */
void effects_update(Effects *effects, const Game *game);
void effects_add(Effects *effects, const Game *game, const MusterEvent *event);
void effects_draw(const EffectRing *ring, Canvas *canvas, const Game *game, const Camera *camera);

/* Its times are long past if nothing is known. */
Pose effects_pose(const Effects *effects, uint32_t unit);
