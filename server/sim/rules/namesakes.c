/* Finds units by name without a scan, so that a script may give thousands of orders in a tick. */
#include "rules/work.h"

#include <stdlib.h>

static int compare_slots(const void *a, const void *b)
{
    return (int)*(const SimSlot *)a - (int)*(const SimSlot *)b;
}

static void freshen(const SimWorld *world, Namesakes *namesakes, SimNameId name)
{
    SlotList *slots = &namesakes->slots;
    for (uint32_t i = 1; i < slots->count; i++) {
        if (slots->items[i] < slots->items[i - 1]) {
            qsort(slots->items, slots->count, sizeof(SimSlot), compare_slots);
            break;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        SimSlot slot = slots->items[i];
        bool repeated = kept > 0 && slots->items[kept - 1] == slot;
        if (!repeated && world->units[slot].life == LIFE_ALIVE && world->units[slot].name == name) {
            slots->items[kept++] = slot;
        }
    }
    slots->count = kept;
    namesakes->stale = false;
}

void namesakes_note_spawn(SimWorld *world, SimSlot slot)
{
    SimNameId name = world->units[slot].name;
    if (!name) {
        return;
    }
    Namesakes *namesakes = &world->rules.work->names[name];
    SlotList *slots = &namesakes->slots;
    /* Otherwise an endless spawner whose name is never asked for would grow its list for ever. */
    if (slots->count == slots->capacity && namesakes->stale) {
        freshen(world, namesakes, name);
        ARRAY_RESERVE(slots, 2 * slots->count);
    }
    namesakes->stale |= slots->count > 0 && slot <= slots->items[slots->count - 1];
    ARRAY_PUSH(slots, slot);
}

void namesakes_note_gone(SimWorld *world, SimSlot slot)
{
    SimNameId name = world->units[slot].name;
    if (name) {
        world->rules.work->names[name].stale = true;
    }
}

const SlotList *namesakes_of(SimWorld *world, SimNameId name)
{
    Namesakes *namesakes = &world->rules.work->names[name];
    if (namesakes->stale) {
        freshen(world, namesakes, name);
    }
    return &namesakes->slots;
}
