#include "columns.h"

#include "common/memory.h"

enum {
    /* Vector loads run up to this many entries past the last row, and ignore them. */
    SLACK = 16
};

/* clang-format off */
#define SORTED_COLUMNS(X) X(slot) X(x) X(y) X(standing_radius) X(team)
#define LOADED_COLUMNS(X) \
    X(next_sample) X(colliders) X(next_point) X(way_left) X(drag) X(size) X(pace) X(step_x) X(step_y)
/* clang-format on */

void columns_reserve(Columns *columns, uint32_t count, uint32_t spare, bool has_layers)
{
    if (count > columns->capacity) {
        columns->capacity = count + spare;
#define RESIZE(name) \
    columns->name = memory_resize(columns->name, columns->capacity + SLACK, sizeof *columns->name);
        SORTED_COLUMNS(RESIZE)
        LOADED_COLUMNS(RESIZE)
        if (has_layers) {
            RESIZE(layer)
        }
    }
    /* Vectors read past a row's end, and branch on this before they ignore it. */
    for (; columns->used < count + SLACK; columns->used++) {
        columns->x[columns->used] = 0;
    }
}

void columns_clear_loaded(const Columns *columns)
{
#define CLEAR(name) memset(columns->name, 0, columns->used * sizeof *columns->name);
    if (columns->used > 0) {
        LOADED_COLUMNS(CLEAR)
    }
}

void columns_release(Columns *columns)
{
#define FREE(name) free(columns->name);
    SORTED_COLUMNS(FREE)
    LOADED_COLUMNS(FREE)
    FREE(layer)
}
