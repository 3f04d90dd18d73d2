/* What is known of a unit outside the simulation: in its view, in traces and on the wire. */
#pragma once

#include <stdint.h>

enum {
    FOR_FRIENDS = 1, /* under fog, enemies get zero */
    TRACED = 2       /* traces give it under its member's name, unless it is zero */
};

/*
 * A row's place is its column on the wire, so append only. The number is the most bits that a value
 * takes. A PLAIN field is copied from the member of SimUnitView to the member of MusterUnit that
 * has its name. A PACKED one is converted by hand at both ends.
 */
// clang-format off
#define UNIT_FIELD_TABLE(PLAIN, PACKED) \
    PACKED(FIELD_X,      15) \
    PACKED(FIELD_Y,      15) \
    PACKED(FIELD_FACING, 6) \
    PLAIN(FIELD_STATE,   8,  uint8_t,  state, 0) /* see sim_state_name */ \
    PLAIN(FIELD_HP,      31, int32_t,  hp,    0) \
    PACKED(FIELD_FLAGS,  3) \
    PLAIN(FIELD_TYPE,    10, uint16_t, type,  0) \
    PLAIN(FIELD_TEAM,    5,  uint8_t,  team,  0) \
    PLAIN(FIELD_OWNER,   8,  uint8_t,  owner, 0) /* a seat, or zero for the whole team */ \
    PLAIN(FIELD_ID,      31, uint32_t, id,    0)
// clang-format on

#define UNIT_FIELD_SKIP(...)
#define UNIT_PLAIN_FIELDS(PLAIN) UNIT_FIELD_TABLE(PLAIN, UNIT_FIELD_SKIP)

/* Declares the plain fields in a struct. */
#define UNIT_FIELD_MEMBER(column, bits, Type, member, flags) Type member;
#define UNIT_PLAIN_MEMBERS                   \
    struct {                                 \
        UNIT_PLAIN_FIELDS(UNIT_FIELD_MEMBER) \
    }
