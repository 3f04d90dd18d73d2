#include "nav/builder.h"

#include "common/integer.h"
#include "nav/block.h"
#include "nav/border.h"
#include "nav/tile.h"

#include <stdlib.h>

void builder_release(Builder *builder)
{
    transit_release(&builder->transit);
    free(builder->portals.items);
    free(builder->tasks.items);
    free(builder->changed.items);
}

static Plot plot_of_index(const Atlas *atlas, int level, uint32_t index)
{
    int within = (int)(index - atlas->levels[level].first_index);
    int columns = atlas->levels[level].columns;
    return (Plot){level, within % columns, within / columns};
}

static bool is_open_inside(const Atlas *atlas, Plot plot)
{
    bool open = true;
    if (plot.level == 0) {
        TileMask mask = lattice_tile(&atlas->lattice, (Point){plot.x, plot.y});
        for (int y = 0; y < TILE_SIDE; y++) {
            open &= mask.rows[y] == TILE_ROW_FULL;
        }
        return open;
    }
    for (int child = 0; open && child < BLOCK_CHILDREN; child++) {
        Plot below = plot_child(plot, child);
        open = atlas_contains(atlas, below) &&
               atlas_chunk(atlas, below) == atlas->levels[below.level].open;
    }
    return open;
}

static bool is_open_all_round(const PortalList *portals)
{
    unsigned sides = 0;
    for (uint32_t i = 0; i < portals->count; i++) {
        if (portals->items[i].width != TILE_SIDE || portals->items[i].dead_end) {
            return false;
        }
        sides |= 1u << portals->items[i].side;
    }
    return sides == (1u << SIDE_COUNT) - 1;
}

static Chunk *build_chunk(Builder *builder, const Atlas *atlas, Plot plot)
{
    if (plot.level > 0) {
        return block_build(atlas, plot, &builder->portals, &builder->transit);
    }
    TileMask open = lattice_tile(&atlas->lattice, (Point){plot.x, plot.y});
    return tile_build(&open, &builder->portals);
}

/* Gives a plot a chunk with the builder's portals. */
static void replace_chunk(Builder *builder, Atlas *atlas, Plot plot)
{
    Level *level = &atlas->levels[plot.level];
    Chunk **chunk = &atlas->chunks[atlas_index(atlas, plot)];
    if (*chunk != level->open) {
        chunk_destroy(*chunk);
    }
    bool open = is_open_all_round(&builder->portals) && is_open_inside(atlas, plot);
    if (open && !level->open) {
        level->open = build_chunk(builder, atlas, plot);
    }
    bool shares = open && chunk_has_portals(level->open, &builder->portals);
    *chunk = shares ? level->open : build_chunk(builder, atlas, plot);
}

static void lay_out_levels(Atlas *atlas, const CellMap *map)
{
    for (bool whole = false; !whole; atlas->level_count++) {
        Plot last = plot_holding((Point){map->width - 1, map->height - 1}, atlas->level_count);
        atlas->levels[last.level] = (Level){last.x + 1, last.y + 1, atlas->chunk_count, NULL};
        atlas->chunk_count += (uint32_t)((last.x + 1) * (last.y + 1));
        whole = last.x == 0 && last.y == 0;
    }
    atlas->chunks = memory_alloc(atlas->chunk_count, sizeof(Chunk *));
}

Atlas *builder_create_atlas(Builder *builder, const Grid *grid, int span)
{
    Atlas *atlas = memory_alloc(1, sizeof *atlas);
    lattice_init(&atlas->lattice, grid, span);
    lay_out_levels(atlas, &grid->map);
    for (int y = 0; y < atlas->levels[0].rows; y++) {
        for (int x = 0; x < atlas->levels[0].columns; x++) {
            lattice_refresh_tile(&atlas->lattice, (Point){x, y});
        }
    }
    for (Plot plot = {0}; plot.level < atlas->level_count; plot.level++) {
        for (plot.y = 0; plot.y < atlas->levels[plot.level].rows; plot.y++) {
            for (plot.x = 0; plot.x < atlas->levels[plot.level].columns; plot.x++) {
                border_find_portals(atlas, plot, &builder->portals);
                replace_chunk(builder, atlas, plot);
            }
        }
    }
    return atlas;
}

void builder_destroy_atlas(Atlas *atlas)
{
    if (!atlas) {
        return;
    }
    for (const Level *level = atlas->levels; level < atlas->levels + atlas->level_count; level++) {
        for (int i = 0; i < level->columns * level->rows; i++) {
            Chunk *chunk = atlas->chunks[level->first_index + (uint32_t)i];
            chunk_destroy(chunk != level->open ? chunk : NULL);
        }
        chunk_destroy(level->open);
    }
    free(atlas->chunks);
    lattice_release(&atlas->lattice);
    free(atlas);
}

/* A task is a chunk's index, doubled, plus this if only its surroundings have changed. */
enum {
    ONLY_BORDER = 1
};

static void add_task(Builder *builder, const Atlas *atlas, Plot plot, uint32_t kind)
{
    if (atlas_contains(atlas, plot)) {
        ARRAY_PUSH(&builder->tasks, atlas_index(atlas, plot) * 2 + kind);
    }
}

static int compare_tasks(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Leaves one task for each chunk, the larger if it had both kinds. */
static void merge_tasks(IndexList *tasks)
{
    if (tasks->count == 0) {
        return;
    }
    qsort(tasks->items, tasks->count, sizeof *tasks->items, compare_tasks);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < tasks->count; i++) {
        if (tasks->items[i] / 2 != tasks->items[kept - 1] / 2) {
            tasks->items[kept++] = tasks->items[i];
        }
    }
    tasks->count = kept;
}

/* Lists as changed the tiles whose points did. */
static void refresh_lattice(Builder *builder, Atlas *atlas, const Point *cells, uint32_t count)
{
    int reach = atlas->lattice.span / 2;
    builder->tasks.count = builder->changed.count = 0;
    for (const Point *cell = cells; cell < cells + count; cell++) {
        Plot first =
            plot_holding((Point){int_max(cell->x - reach, 0), int_max(cell->y - reach, 0)}, 0);
        Plot last = plot_holding((Point){cell->x + reach, cell->y + reach}, 0);
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                add_task(builder, atlas, (Plot){0, x, y}, 0);
            }
        }
    }
    merge_tasks(&builder->tasks);
    for (uint32_t i = 0; i < builder->tasks.count; i++) {
        Plot plot = plot_of_index(atlas, 0, builder->tasks.items[i] / 2);
        if (lattice_refresh_tile(&atlas->lattice, (Point){plot.x, plot.y})) {
            ARRAY_PUSH(&builder->changed, builder->tasks.items[i] / 2);
        }
    }
}

/* A change alters the chunk that holds it, and may move the portals of those beside it. */
static void list_tasks(Builder *builder, const Atlas *atlas, int level)
{
    builder->tasks.count = 0;
    for (uint32_t i = 0; i < builder->changed.count; i++) {
        Plot changed = plot_of_index(atlas, int_max(level - 1, 0), builder->changed.items[i]);
        add_task(builder, atlas, level > 0 ? plot_parent(changed) : changed, 0);
        for (int side = 0; side < SIDE_COUNT; side++) {
            Plot next = plot_beside(changed, side);
            if (atlas_contains(atlas, next)) {
                add_task(builder, atlas, level > 0 ? plot_parent(next) : next, ONLY_BORDER);
            }
        }
    }
    merge_tasks(&builder->tasks);
}

static void repair_level(Builder *builder, Atlas *atlas, int level)
{
    list_tasks(builder, atlas, level);
    builder->changed.count = 0;
    for (uint32_t i = 0; i < builder->tasks.count; i++) {
        uint32_t task = builder->tasks.items[i];
        Plot plot = plot_of_index(atlas, level, task / 2);
        border_find_portals(atlas, plot, &builder->portals);
        if (task % 2 != ONLY_BORDER ||
            !chunk_has_portals(atlas_chunk(atlas, plot), &builder->portals)) {
            replace_chunk(builder, atlas, plot);
            ARRAY_PUSH(&builder->changed, task / 2);
        }
    }
}

void builder_repair(Builder *builder, Atlas *atlas, const Point *cells, uint32_t count)
{
    refresh_lattice(builder, atlas, cells, count);
    for (int level = 0; level < atlas->level_count; level++) {
        repair_level(builder, atlas, level);
    }
}
