/* Small Tiled maps for tests: 4 by 3 tiles of 10 pixels. */
#pragma once

#include "loading.h"

#define TMX_WITH(attributes, body) \
    "<map width='4' height='3' tilewidth='10' tileheight='10' " attributes ">\n" body "</map>"
#define TMX(body) TMX_WITH("", body)
#define TMJ(members) "{'width': 4, 'height': 3, 'tilewidth': 10, 'tileheight': 10,\n" members "}"
#define CSV_LAYER(name, tiles) \
    "<layer name='" name "'><data encoding='csv'>" tiles "</data></layer>"
#define OBJECT_LAYER(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"

#define LOAD_MAP(...) load(PUT("a.tmx", __VA_ARGS__))
#define MAP_REFUSAL(...) refusal(PUT("a.tmx", __VA_ARGS__))
/* A scenario on a.tmx, with more keys for its "map" and for itself. */
#define ON_MAP(map_keys, keys) "{'map': {'file': 'a.tmx', " map_keys "}, " ONE_TEAM ", " keys "}"
