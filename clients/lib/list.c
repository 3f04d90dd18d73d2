#include "list.h"

/* Sets `index` to where the key is, or would go. */
static bool search(const KeyedList *list, uint32_t key, uint32_t *index)
{
    const uint32_t *keys = LIST_ITEMS(&list->keys, uint32_t);
    uint32_t count = LIST_COUNT(&list->keys, uint32_t), low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *index = low;
    return low < count && keys[low] == key;
}

static void splice(ByteWriter *list, uint32_t index, bool found, const void *item, size_t size)
{
    size_t start = index * size, rest = start + (found ? size : 0), rest_size = list->size - rest;
    if (found || (item && write_space(list, size))) {
        size_t moved_to = start + (item ? size : 0);
        memmove(list->data + moved_to, list->data + rest, rest_size);
        list->size = moved_to + rest_size;
        if (item) {
            memcpy(list->data + start, item, size);
        }
    }
}

bool keyed_set(KeyedList *list, uint32_t key, const void *item)
{
    uint32_t index;
    bool found = search(list, key, &index);
    splice(&list->items, index, found, item, list->item_size);
    if (!list->items.failed) {
        splice(&list->keys, index, found, item ? &key : NULL, sizeof key);
    }
    return !list->items.failed && !list->keys.failed;
}

const void *keyed_find(const KeyedList *list, uint32_t key)
{
    uint32_t index;
    return search(list, key, &index) ? list->items.data + index * list->item_size : NULL;
}

void keyed_clear(KeyedList *list)
{
    writer_free(&list->keys);
    writer_free(&list->items);
}
