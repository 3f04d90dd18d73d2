/* A run as one SVG picture: the map, routes, and each unit's trail and final body, to scale. */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

typedef struct Picture Picture;

/* The part of the map to show, in cells. */
typedef struct PictureView {
    Vec2 corner, size;
} PictureView;

Picture *picture_create(PictureView view);
void picture_destroy(Picture *picture);

/* Call it for the world as it starts, and then after each tick. */
void picture_tick(Picture *picture, const SimWorld *world);

void picture_write(const Picture *picture, const SimWorld *world, const char *title,
                   ByteWriter *out);
