/* A set of slots, as a bitmap of which only the words that are not zero are kept. */
#pragma once

#include "common/memory.h"
#include "sim/ids.h"

#include <stdbool.h>

typedef struct SlotWord {
    SimSlot first; /* a multiple of 64 */
    uint64_t bits;
} SlotWord;

/* Zero is empty. Release with free(set.words.items). */
typedef struct SlotSet {
    ARRAY(SlotWord) words; /* in order */
    uint32_t count;
} SlotSet;

/* Adds a slot that it lacks, or takes out one that it has. */
void slot_set_add(SlotSet *set, SimSlot slot);
void slot_set_remove(SlotSet *set, SimSlot slot);

typedef struct SlotCursor {
    const SlotSet *set;
    uint32_t next_word;
    SlotWord left;
    SimSlot slot;
} SlotCursor;

static inline bool slot_cursor_advance(SlotCursor *cursor)
{
    if (!cursor->left.bits) {
        if (cursor->next_word == cursor->set->words.count) {
            return false;
        }
        cursor->left = cursor->set->words.items[cursor->next_word++];
    }
    cursor->slot = cursor->left.first + (SimSlot)__builtin_ctzll(cursor->left.bits);
    cursor->left.bits &= cursor->left.bits - 1;
    return true;
}

/* Loops over `cursor.slot` in order. The set must not change meanwhile. */
#define EACH_IN_SET(cursor, slots) \
    for (SlotCursor cursor = {.set = (slots)}; slot_cursor_advance(&(cursor));)
