#include "builder.h"

#include "common/integer.h"
#include "hierarchy.h"
#include "tile.h"

void builder_release(Builder *builder)
{
    transit_release(&builder->transit);
    free(builder->portals.items);
    free(builder->tasks.items);
    free(builder->changed.items);
}

static ChunkId chunk_id_of_index(const Hierarchy *hierarchy, int level, uint32_t index)
{
    int within = (int)(index - hierarchy->levels[level].first_index);
    int columns = hierarchy->levels[level].columns;
    return (ChunkId){level, within % columns, within / columns};
}

static bool is_open_inside(const Hierarchy *hierarchy, ChunkId id)
{
    bool open = true;
    if (id.level == 0) {
        TileMask mask = lattice_tile(&hierarchy->lattice, (Point){id.x, id.y});
        for (int y = 0; y < TILE_SIDE; y++) {
            open &= mask.rows[y] == TILE_ROW_FULL;
        }
        return open;
    }
    for (int child = 0; open && child < BLOCK_CHILDREN; child++) {
        ChunkId below = chunk_id_child(id, child);
        open = hierarchy_contains(hierarchy, below) &&
               hierarchy_chunk(hierarchy, below) == hierarchy->levels[below.level].open;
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

static Chunk *build_chunk(Builder *builder, const Hierarchy *hierarchy, ChunkId id)
{
    if (id.level > 0) {
        return block_build(hierarchy, id, &builder->portals, &builder->transit);
    }
    TileMask open = lattice_tile(&hierarchy->lattice, (Point){id.x, id.y});
    return tile_build(&open, &builder->portals);
}

/* Gives a chunk a chunk with the builder's portals. */
static void replace_chunk(Builder *builder, Hierarchy *hierarchy, ChunkId id)
{
    Level *level = &hierarchy->levels[id.level];
    Chunk **chunk = &hierarchy->chunks[hierarchy_index(hierarchy, id)];
    if (*chunk != level->open) {
        chunk_destroy(*chunk);
    }
    bool open = is_open_all_round(&builder->portals) && is_open_inside(hierarchy, id);
    if (open && !level->open) {
        level->open = build_chunk(builder, hierarchy, id);
    }
    bool shares = open && chunk_has_portals(level->open, &builder->portals);
    *chunk = shares ? level->open : build_chunk(builder, hierarchy, id);
}

static void lay_out_levels(Hierarchy *hierarchy, const CellMap *map)
{
    for (bool whole = false; !whole; hierarchy->level_count++) {
        ChunkId last =
            chunk_id_holding((Point){map->width - 1, map->height - 1}, hierarchy->level_count);
        hierarchy->levels[last.level] =
            (Level){last.x + 1, last.y + 1, hierarchy->chunk_count, NULL};
        hierarchy->chunk_count += (uint32_t)((last.x + 1) * (last.y + 1));
        whole = last.x == 0 && last.y == 0;
    }
    hierarchy->chunks = memory_alloc(hierarchy->chunk_count, sizeof(Chunk *));
}

Hierarchy *builder_create_hierarchy(Builder *builder, const Grid *grid, int span)
{
    Hierarchy *hierarchy = memory_alloc(1, sizeof *hierarchy);
    lattice_init(&hierarchy->lattice, grid, span);
    lay_out_levels(hierarchy, &grid->map);
    for (int y = 0; y < hierarchy->levels[0].rows; y++) {
        for (int x = 0; x < hierarchy->levels[0].columns; x++) {
            lattice_refresh_tile(&hierarchy->lattice, (Point){x, y});
        }
    }
    for (ChunkId id = {0}; id.level < hierarchy->level_count; id.level++) {
        for (id.y = 0; id.y < hierarchy->levels[id.level].rows; id.y++) {
            for (id.x = 0; id.x < hierarchy->levels[id.level].columns; id.x++) {
                border_find_portals(hierarchy, id, &builder->portals);
                replace_chunk(builder, hierarchy, id);
            }
        }
    }
    return hierarchy;
}

void builder_destroy_hierarchy(Hierarchy *hierarchy)
{
    if (!hierarchy) {
        return;
    }
    for (const Level *level = hierarchy->levels; level < hierarchy->levels + hierarchy->level_count;
         level++) {
        for (int i = 0; i < level->columns * level->rows; i++) {
            Chunk *chunk = hierarchy->chunks[level->first_index + (uint32_t)i];
            chunk_destroy(chunk != level->open ? chunk : NULL);
        }
        chunk_destroy(level->open);
    }
    free(hierarchy->chunks);
    lattice_release(&hierarchy->lattice);
    free(hierarchy);
}

/* A task is a chunk's index, doubled, plus this if only its surroundings have changed. */
enum {
    ONLY_BORDER = 1
};

static void add_task(Builder *builder, const Hierarchy *hierarchy, ChunkId id, uint32_t kind)
{
    if (!hierarchy_contains(hierarchy, id)) {
        return;
    }
    uint32_t task = hierarchy_index(hierarchy, id) * 2 + kind, count = builder->tasks.count;
    if (count == 0 || builder->tasks.items[count - 1] != task) {
        ARRAY_PUSH(&builder->tasks, task);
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
static void refresh_lattice(Builder *builder, Hierarchy *hierarchy, const Point *cells,
                            uint32_t count)
{
    int reach = hierarchy->lattice.span / 2;
    builder->tasks.count = builder->changed.count = 0;
    for (const Point *cell = cells; cell < cells + count; cell++) {
        ChunkId first =
            chunk_id_holding((Point){int_max(cell->x - reach, 0), int_max(cell->y - reach, 0)}, 0);
        ChunkId last = chunk_id_holding((Point){cell->x + reach, cell->y + reach}, 0);
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                add_task(builder, hierarchy, (ChunkId){0, x, y}, 0);
            }
        }
    }
    merge_tasks(&builder->tasks);
    for (uint32_t i = 0; i < builder->tasks.count; i++) {
        ChunkId id = chunk_id_of_index(hierarchy, 0, builder->tasks.items[i] / 2);
        if (lattice_refresh_tile(&hierarchy->lattice, (Point){id.x, id.y})) {
            ARRAY_PUSH(&builder->changed, builder->tasks.items[i] / 2);
        }
    }
}

/* A change alters the chunk that holds it, and may move the portals of those beside it. */
static void list_tasks(Builder *builder, const Hierarchy *hierarchy, int level)
{
    builder->tasks.count = 0;
    for (uint32_t i = 0; i < builder->changed.count; i++) {
        ChunkId changed =
            chunk_id_of_index(hierarchy, int_max(level - 1, 0), builder->changed.items[i]);
        add_task(builder, hierarchy, level > 0 ? chunk_id_parent(changed) : changed, 0);
        for (int side = 0; side < SIDE_COUNT; side++) {
            ChunkId next = chunk_id_beside(changed, side);
            if (hierarchy_contains(hierarchy, next)) {
                add_task(builder, hierarchy, level > 0 ? chunk_id_parent(next) : next, ONLY_BORDER);
            }
        }
    }
    merge_tasks(&builder->tasks);
}

static void repair_level(Builder *builder, Hierarchy *hierarchy, int level)
{
    list_tasks(builder, hierarchy, level);
    builder->changed.count = 0;
    for (uint32_t i = 0; i < builder->tasks.count; i++) {
        uint32_t task = builder->tasks.items[i];
        ChunkId id = chunk_id_of_index(hierarchy, level, task / 2);
        border_find_portals(hierarchy, id, &builder->portals);
        if (task % 2 != ONLY_BORDER ||
            !chunk_has_portals(hierarchy_chunk(hierarchy, id), &builder->portals)) {
            replace_chunk(builder, hierarchy, id);
            ARRAY_PUSH(&builder->changed, task / 2);
        }
    }
}

void builder_repair(Builder *builder, Hierarchy *hierarchy, const Point *cells, uint32_t count)
{
    refresh_lattice(builder, hierarchy, cells, count);
    for (int level = 0; level < hierarchy->level_count; level++) {
        repair_level(builder, hierarchy, level);
    }
}
