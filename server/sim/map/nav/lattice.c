#include "lattice.h"

#include "common/integer.h"

void lattice_init(Lattice *lattice, const Grid *grid, int span)
{
    int words = (grid->map.width + 63) / 64;
    int rows = (grid->map.height + TILE_SIDE - 1) / TILE_SIDE * TILE_SIDE;
    *lattice = (Lattice){.grid = grid,
                         .span = span,
                         .offset = grid_lattice_offset(span),
                         .words = words,
                         .rows = rows,
                         .bits = memory_alloc((size_t)rows, (size_t)words * sizeof(uint64_t)),
                         .broken = memory_alloc((size_t)rows, sizeof(uint64_t))};
    for (int y = 0; y < rows; y++) {
        lattice->broken[y] = UINT64_MAX >> (64 - words);
    }
}

void lattice_release(Lattice *lattice)
{
    free(lattice->bits);
    free(lattice->broken);
}

static uint64_t word_at(const Lattice *lattice, int word, int y)
{
    bool inside = word >= 0 && word < lattice->words && y >= 0 && y < lattice->rows;
    return inside ? *lattice_word(lattice, word, y) : 0;
}

uint64_t lattice_row(const Lattice *lattice, int left, int y)
{
    int word = (left + 64) / 64 - 1, shift = (left + 64) % 64;
    return word_at(lattice, word, y) >> shift | word_at(lattice, word + 1, y) << 1 << (63 - shift);
}

TileMask lattice_tile(const Lattice *lattice, Point tile)
{
    TileMask mask = {0};
    int left = tile.x * TILE_SIDE, top = tile.y * TILE_SIDE;
    if (cells_contain(&lattice->grid->map, left, top)) {
        const uint64_t *bits = lattice_word(lattice, left / 64, top);
        for (int y = 0; y < TILE_SIDE; y++) {
            mask.rows[y] = (uint16_t)(bits[y] >> left % 64);
        }
    }
    return mask;
}

static uint32_t floor_bits(const CellMap *map, int left, int y, int count)
{
    uint32_t bits = 0;
    if (y >= 0 && y < map->height) {
        for (int x = int_max(left, 0); x < int_min(left + count, map->width); x++) {
            bits |= (uint32_t)(map->cells[y * map->width + x] == CELL_FLOOR) << (x - left);
        }
    }
    return bits;
}

/* Whether a disc overlaps a cell of the square that just holds it. Lengths are in half cells. */
static bool disc_covers(int span, int x, int y)
{
    int across = int_max(abs(2 * x + 1 - span) - 1, 0);
    int down = int_max(abs(2 * y + 1 - span) - 1, 0);
    return across * across + down * down < span * span;
}

static TileMask tile_from_cells(const Lattice *lattice, Point tile)
{
    const CellMap *map = &lattice->grid->map;
    int span = lattice->span, left = tile.x * TILE_SIDE, top = tile.y * TILE_SIDE;
    TileMask mask;
    memset(&mask, 0xff, sizeof mask);
    Point middle = {left + TILE_SIDE / 2, top + TILE_SIDE / 2};
    if (cells_contain(map, middle.x, middle.y) &&
        lattice->grid->clearance[middle.y * map->width + middle.x] > (TILE_SIDE + span) / 2) {
        return mask;
    }
    uint32_t floor[TILE_SIDE + MAX_SPAN] = {0};
    for (int y = 0; y < TILE_SIDE + span - 1; y++) {
        floor[y] = floor_bits(map, left - span / 2, top - span / 2 + y, TILE_SIDE + span - 1);
    }
    for (int cell = 0; cell < span * span; cell++) {
        if (disc_covers(span, cell % span, cell / span)) {
            for (int y = 0; y < TILE_SIDE; y++) {
                mask.rows[y] &= (uint16_t)(floor[y + cell / span] >> cell % span);
            }
        }
    }
    return mask;
}

bool lattice_refresh_tile(Lattice *lattice, Point tile)
{
    TileMask mask = tile_from_cells(lattice, tile);
    int word = tile.x * TILE_SIDE / 64, shift = tile.x * TILE_SIDE % 64;
    bool changed = false;
    for (int row = 0; row < TILE_SIDE; row++) {
        int y = tile.y * TILE_SIDE + row;
        uint64_t *bits = lattice_word(lattice, word, y);
        uint64_t flipped = (uint16_t)(*bits >> shift) ^ mask.rows[row];
        *bits ^= flipped << shift;
        lattice->broken[y] &= ~((uint64_t)1 << word);
        lattice->broken[y] |= (uint64_t)(*bits != UINT64_MAX) << word;
        changed |= flipped != 0;
    }
    return changed;
}
