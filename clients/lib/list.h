/* A ByteWriter as a growable array. Unlike ARRAY, it reports running out of memory. */
#pragma once

#include "common/bytes.h"

#include <string.h>

#define LIST_ITEMS(list, Item) ((Item *)(list)->data)
#define LIST_COUNT(list, Item) ((uint32_t)((list)->size / sizeof(Item)))
/* A zeroed item at the end, or NULL. */
#define LIST_ADD(list, Item) ((Item *)list_add(list, sizeof(Item)))

static inline void *list_add(ByteWriter *list, size_t size)
{
    void *item = write_space(list, size);
    return item ? memset(item, 0, size) : NULL;
}

static inline void list_remove(ByteWriter *list, uint32_t index, size_t item_size)
{
    uint8_t *item = list->data + index * item_size;
    list->size -= item_size;
    memmove(item, item + item_size, list->size - index * item_size);
}
