/*
 * Bodies that would overlap after their steps back off, each by how readily it gives way. One that
 * walks into one that stands does most of that, so rear ranks do not crush the front. Here each
 * lane is a pair of bodies.
 */
#pragma once

#include "move.h"
#include "simd.h"

/* How many times more readily a walker backs off from one that stands right in its way. */
#define BLAME 7.0f
#define BLAME_AMONG_WALKERS 3.0f

/* The share of a head-on push that is turned aside, and how much stronger that makes it. */
#define DEFLECTION 0.5f
#define SIDE_PUSH 1.5f

/* Added to a size while listing contacts, so that rounding loses none. */
#define CONTACT_SLACK 0.001f

typedef struct Colliders {
    Lanes x, y, size, give, heading_x, heading_y, avoidance;
    LaneBits flags;
} Colliders;

typedef struct Push {
    Lanes x, y;
    Lanes share; /* of the overlap that it undoes */
} Push;

static inline Colliders colliders_gather(const Collider *const *colliders)
{
    const void *front[LANE_COUNT], *back[LANE_COUNT];
    EACH_LANE (lane) {
        front[lane] = &colliders[lane]->next_x;
        back[lane] = &colliders[lane]->heading_x;
    }
    Quad place = lanes_transpose(front), way = lanes_transpose(back);
    return (Colliders){place.a, place.b, place.c, place.d, way.a, way.b, way.c, (LaneBits)way.d};
}

static inline LaneBits has_flag(LaneBits flags, int32_t flag)
{
    return (flags & flag) == flag;
}

static inline Lanes give_of(const Colliders *self, LaneBits to_a_friend)
{
    return lanes_choose(to_a_friend | has_flag(self->flags, COLLIDER_IGNORES_TEAMS), self->give,
                        lanes_all(FIRM_GIVE));
}

/* Both walk, and neither is closing. */
static inline LaneBits both_press(const Colliders *self, const Colliders *other)
{
    return has_flag(self->flags & other->flags, COLLIDER_WALKS) &
           (lanes_max(self->avoidance, other->avoidance) < CLOSING_AVOIDANCE);
}

/*
 * Turns a push between oncoming bodies across their way. For one that squeezes it turns wholly, so
 * that they pass even with no room to, while those who go the same way stay apart.
 */
static inline void deflect(Lanes *x, Lanes *y, const Colliders *self, const Colliders *other,
                           LaneBits may_pass)
{
    Lanes opposed = -(self->heading_x * other->heading_x + self->heading_y * other->heading_y);
    LaneBits squeezing = has_flag(self->flags | other->flags, COLLIDER_SQUEEZES);
    Lanes turn = lanes_choose(squeezing & (opposed >= 0), lanes_all(1), opposed * DEFLECTION);
    LaneBits turns = may_pass & (turn > 0);
    if (!lanes_mask(turns)) {
        return;
    }
    Lanes way_x = self->heading_x - other->heading_x, way_y = self->heading_y - other->heading_y;
    Lanes along = (*x * way_x + *y * way_y) / (way_x * way_x + way_y * way_y + 1e-6f);
    Lanes grown = 1 + turn * SIDE_PUSH, lost = along * turn * (1 + SIDE_PUSH);
    *x = lanes_choose(turns, *x * grown - way_x * lost, *x);
    *y = lanes_choose(turns, *y * grown - way_y * lost, *y);
}

/* Nobody is blamed within a stream, or for walking into one that has a place to go back to. */
static inline Lanes blame_between(const Colliders *self, const Colliders *other)
{
    Lanes blame = lanes_choose(has_flag(self->flags & other->flags, COLLIDER_WALKS),
                               lanes_all(BLAME_AMONG_WALKERS), lanes_all(BLAME));
    LaneBits resist = lanes_min(self->avoidance, other->avoidance) > PARKED_AVOIDANCE;
    return lanes_if(resist & ~both_press(self, other), blame);
}

/* A walker backs off by how straight it walks at the other, which lies that way from it. */
static inline Lanes blamed_give(Lanes give, Lanes blame, Lanes way_x, Lanes way_y,
                                const Colliders *self, const Colliders *other)
{
    give *= 1 + blame * lanes_positive(way_x * self->heading_x + way_y * self->heading_y);
    /* One that squeezes must get past one that stands, even if that has no room to step aside. */
    LaneBits insists =
        has_flag(self->flags, COLLIDER_SQUEEZES) & ~has_flag(other->flags, COLLIDER_WALKS);
    return lanes_choose(insists, give * 0.02f, give);
}

/* This holds for most contacts. Nobody is then blamed, and nothing is turned. */
static inline LaneBits is_within_a_stream(const Colliders *self, const Colliders *other)
{
    return both_press(self, other) &
           (self->heading_x * other->heading_x + self->heading_y * other->heading_y > 0);
}

typedef struct Pushes {
    Push on_self, on_other;
} Pushes;

static inline Push push_by(Lanes x, Lanes y, Lanes overlap, Lanes distance, Lanes share_per_cell)
{
    return (Push){x * (overlap * share_per_cell), y * (overlap * share_per_cell),
                  distance * share_per_cell};
}

/* To the bit, either push is the same whichever of the two is `self`. */
__attribute__((always_inline)) static inline Pushes
contact_pushes(const Colliders *self, const Colliders *other, LaneBits friendly)
{
    Lanes dx = self->x - other->x, dy = self->y - other->y;
    Lanes distance = lanes_sqrt(dx * dx + dy * dy);
    Lanes overlap = self->size + other->size - distance;
    LaneBits touching =
        (overlap > 0) & (distance > 0) & ((self->flags & other->flags) >> COLLIDER_LAYER_SHIFT > 0);

    Lanes own = give_of(self, friendly), theirs = give_of(other, friendly);
    if (lanes_mask(touching & ~is_within_a_stream(self, other))) {
        LaneBits may_pass = lanes_min(own, theirs) > LEAST_YIELDING_GIVE;
        Lanes per_cell = 1 / distance, blame = blame_between(self, other);
        Lanes away_x = dx * per_cell, away_y = dy * per_cell;
        own = blamed_give(own, blame, -away_x, -away_y, self, other);
        theirs = blamed_give(theirs, blame, away_x, away_y, other, self);
        deflect(&dx, &dy, self, other, may_pass);
    }
    Lanes whole = (own + theirs) * distance;
    return (Pushes){push_by(dx, dy, overlap, distance, lanes_if(touching, own / whole)),
                    push_by(-dx, -dy, overlap, distance, lanes_if(touching, theirs / whole))};
}
