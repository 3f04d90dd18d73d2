/*
 * Each layer describes its state in tables, and those alone drive allocation, hashing, saving and
 * loading, so that no field can be forgotten by one of them. A row has no padding: a test checks
 * that its fields cover every byte. Whatever is not in a table must be a pure function of what is.
 */
#pragma once

#include "common/integer.h"

#include <stdbool.h>
#include <stddef.h>

/* What a field holds, which says how to check it on loading and renumber it on a live reload. */
typedef enum StateMeaning {
    STATE_NUMBER,   /* any integer; the table's layer checks more if it must */
    STATE_FLOAT,    /* finite floats, such as a Vec2 */
    STATE_POSITION, /* a Vec2 within the map */
    STATE_UNIT,     /* a UnitRef, perhaps stale */
    STATE_TYPE,
    STATE_TEAM,
    STATE_TEAM_OR_NONE,
    STATE_NAME,
    STATE_ROUTE,
    STATE_PAST_TYPE, /* of a unit that may be gone, as the type may be: it then becomes zero */
    /* These become all ones when they are gone, so check them against their table on use. */
    STATE_VAR,
    STATE_STATUS,
    STATE_ABILITY,
    STATE_RULE,
    STATE_SPARE /* explicit padding: always zero and never saved */
} StateMeaning;

typedef struct StateField {
    const char *name; /* stored in saves */
    size_t offset, size;
    StateMeaning meaning;
} StateField;

/* The name is what saves know it by, so it stays when the member is renamed. */
#define STATE_FIELD(name, Row, member, meaning)                          \
    {                                                                    \
        name, offsetof(Row, member), sizeof(((Row *)0)->member), meaning \
    }

/* How the rows hang from their layer. The world allocates and frees all but the first kind. */
typedef enum StateShape {
    STATE_SINGLE,          /* a Row */
    STATE_PER_UNIT,        /* a Row *, indexed by slot; a unit's row is zero when it spawns */
    STATE_PER_UNIT_ON_USE, /* likewise, but NULL until UNITS_OPEN_TABLE */
    STATE_LIST             /* an ARRAY(Row) */
} StateShape;

/* A layer's list of these ends with one that has no name. */
typedef struct StateTable {
    const char *name; /* stored in saves */
    size_t offset;    /* in its layer */
    size_t row_size;
    const StateField *fields;
    size_t field_count;
    StateShape shape;
    bool is_cache; /* another revision of the simulation may start with it zeroed */
} StateTable;

#define STATE_TABLE(name_, shape_, Layer, member, Row, fields_)            \
    .name = (name_), .shape = (shape_), .offset = offsetof(Layer, member), \
    .row_size = sizeof(Row), .fields = (fields_), .field_count = COUNT_OF(fields_)
