#pragma once

#include "draw/atlas.h"

void sprites_paint(TextureAtlas *atlas);
