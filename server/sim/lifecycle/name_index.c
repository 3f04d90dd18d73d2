/* Finds units by name without a scan, so that a script may give thousands of orders in a tick. */
#include "lifecycle/lifecycle.h"

static int compare_slots(const void *a, const void *b)
{
    return (int)*(const SimSlot *)a - (int)*(const SimSlot *)b;
}

static void refresh(const Lifecycle *lifecycle, NamedUnits *named, SimNameId name)
{
    SlotList *slots = &named->slots;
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
        if (!repeated && lifecycle->core->units[slot].life == LIFE_ALIVE &&
            lifecycle->core->units[slot].name == name) {
            slots->items[kept++] = slot;
        }
    }
    slots->count = kept;
    named->stale = false;
}

void names_note_spawn(Lifecycle *lifecycle, SimSlot slot)
{
    SimNameId name = lifecycle->core->units[slot].name;
    if (!name) {
        return;
    }
    NamedUnits *named = &lifecycle->names[name];
    SlotList *slots = &named->slots;
    /* Otherwise an endless spawner whose name is never asked for would grow its list for ever. */
    if (slots->count == slots->capacity && named->stale) {
        refresh(lifecycle, named, name);
        ARRAY_RESERVE(slots, 2 * slots->count);
    }
    named->stale |= slots->count > 0 && slot <= slots->items[slots->count - 1];
    ARRAY_PUSH(slots, slot);
}

void names_note_gone(Lifecycle *lifecycle, SimSlot slot)
{
    SimNameId name = lifecycle->core->units[slot].name;
    if (name) {
        lifecycle->names[name].stale = true;
    }
}

const SlotList *units_named(Lifecycle *lifecycle, SimNameId name)
{
    NamedUnits *named = &lifecycle->names[name];
    if (named->stale) {
        refresh(lifecycle, named, name);
    }
    return &named->slots;
}

void lifecycle_rebuild(Lifecycle *lifecycle)
{
    lifecycle->names = memory_alloc(lifecycle->defs->name_count, sizeof *lifecycle->names);
    EACH_LIVING_UNIT (slot, lifecycle->core) {
        names_note_spawn(lifecycle, slot);
    }
}

void lifecycle_release(Lifecycle *lifecycle)
{
    for (uint32_t name = 0; lifecycle->names && name < lifecycle->defs->name_count; name++) {
        free(lifecycle->names[name].slots.items);
    }
    free(lifecycle->names);
}
