#include "core/slot_set.h"

#include "common/sort.h"

/* Where the slot's word is, or would go. */
static uint32_t place_of(const SlotSet *set, SimSlot slot)
{
    return sort_search(set->words.items, set->words.count, sizeof(SlotWord), UINT32_MAX,
                       slot - slot % 64);
}

void slot_set_add(SlotSet *set, SimSlot slot)
{
    uint32_t at = place_of(set, slot);
    if (at == set->words.count || set->words.items[at].first > slot) {
        ARRAY_RESERVE(&set->words, set->words.count + 1);
        SlotWord *word = &set->words.items[at];
        memmove(word + 1, word, (set->words.count++ - at) * sizeof *word);
        *word = (SlotWord){slot - slot % 64, 0};
    }
    set->words.items[at].bits |= (uint64_t)1 << slot % 64;
    set->count++;
}

void slot_set_remove(SlotSet *set, SimSlot slot)
{
    uint32_t at = place_of(set, slot);
    SlotWord *word = &set->words.items[at];
    word->bits &= ~((uint64_t)1 << slot % 64);
    set->count--;
    if (!word->bits) {
        memmove(word, word + 1, (--set->words.count - at) * sizeof *word);
    }
}
