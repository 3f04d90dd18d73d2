/* A ByteWriter as a growable array. Unlike ARRAY, it reports running out of memory. */
#pragma once

#include "common/bytes.h"

#include <string.h>

#define LIST_ITEMS(list, Item) ((Item *)(list)->data)
#define LIST_COUNT(list, Item) ((uint32_t)((list)->size / sizeof(Item)))
/* NULL past the end. */
#define LIST_AT(list, Item, index) ((const Item *)list_at(list, index, sizeof(Item)))

static inline const void *list_at(const ByteWriter *list, size_t index, size_t size)
{
    return index < list->size / size ? list->data + index * size : NULL;
}

/* Items in the order of their keys. Zero, with `item_size` set, is empty. */
typedef struct KeyedList {
    size_t item_size;
    ByteWriter keys, items;
} KeyedList;

/* Adds or replaces an item; NULL removes it. False when out of memory. */
bool keyed_set(KeyedList *list, uint32_t key, const void *item);
/* NULL if there is none. */
const void *keyed_find(const KeyedList *list, uint32_t key);
void keyed_clear(KeyedList *list);
