#include "content/names.h"

#include "common/hash.h"
#include "common/integer.h"

#include <ctype.h>

/* Longer names are not compared, which keeps the distance table on the stack. */
enum {
    LONGEST_COMPARED = 48
};

/* The bucket that holds the name, or the empty one where it belongs. */
static uint32_t *bucket_of(const Names *names, const char *name)
{
    uint32_t mask = names->bucket_count - 1;
    uint32_t at = (uint32_t)hash_bytes(0, name, strlen(name)) & mask;
    while (names->buckets[at] && strcmp(names->list.items[names->buckets[at] - 1], name) != 0) {
        at = (at + 1) & mask;
    }
    return &names->buckets[at];
}

static void grow(Names *names)
{
    free(names->buckets);
    names->bucket_count = u32_max(names->bucket_count * 2, 32);
    names->buckets = memory_alloc(names->bucket_count, sizeof *names->buckets);
    for (uint32_t i = 0; i < names->list.count; i++) {
        *bucket_of(names, names->list.items[i]) = i + 1;
    }
}

uint32_t names_add(Names *names, const char *name)
{
    if (names->list.count >= names->bucket_count / 2) {
        grow(names);
    }
    uint32_t *bucket = bucket_of(names, name);
    if (!*bucket) {
        ARRAY_PUSH(&names->list, name);
        *bucket = names->list.count;
    }
    return *bucket - 1;
}

uint32_t names_find(const Names *names, const char *name)
{
    return names->buckets ? *bucket_of(names, name) - 1 : NAMES_NONE;
}

void names_free(Names *names)
{
    free(names->list.items);
    free(names->buckets);
    *names = (Names){0};
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters added, dropped, changed or swapped with a neighbour. Gives up once it is past `most`. */
static uint32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                              uint32_t most)
{
    uint32_t table[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++) {
        table[0][j] = (uint32_t)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        uint32_t least = table[i][0] = (uint32_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            uint32_t best = u32_min(table[i - 1][j], table[i][j - 1]) + 1;
            best = u32_min(best, table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = u32_min(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = best;
            least = u32_min(least, best);
        }
        if (least > most) {
            return NAMES_NONE;
        }
    }
    return table[a_length][b_length] <= most ? table[a_length][b_length] : NAMES_NONE;
}

uint32_t name_distance(const char *written, const char *meant)
{
    size_t written_length = strlen(written), meant_length = strlen(meant);
    size_t longer = written_length > meant_length ? written_length : meant_length;
    size_t shorter = written_length + meant_length - longer;
    uint32_t most = u32_min((uint32_t)(longer / 3), 3);
    if (longer > LONGEST_COMPARED || longer - shorter > most) {
        return NAMES_NONE;
    }
    return edit_distance(written, written_length, meant, meant_length, most);
}

const char *name_nearest(const char *written, const char *const *candidates, size_t count)
{
    const char *nearest = NULL;
    uint32_t least = NAMES_NONE;
    for (size_t i = 0; i < count; i++) {
        uint32_t distance = name_distance(written, candidates[i]);
        if (distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}
