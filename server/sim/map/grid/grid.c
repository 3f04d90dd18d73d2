#include "grid/grid.h"

#include "common/integer.h"

#include <assert.h>

/* Cells from (left, top) to (right, bottom), both included. */
typedef struct CellWindow {
    int left, top, right, bottom;
} CellWindow;

static CellWindow window_round(const CellMap *map, CellWindow cells, int reach)
{
    return (CellWindow){int_max(cells.left - reach, 0), int_max(cells.top - reach, 0),
                        int_min(cells.right + reach, map->width - 1),
                        int_min(cells.bottom + reach, map->height - 1)};
}

/* Gives each cell the clearance that it would have if no other cell were closed. */
static void reset_clearance(Grid *grid, CellWindow window)
{
    const CellMap map = grid->map;
    for (int y = window.top; y <= window.bottom; y++) {
        const Cell *cells = &map.cells[y * map.width];
        uint8_t *row = &grid->clearance[y * map.width];
        int most = int_min(GRID_MAX_CLEARANCE, int_min(y + 1, map.height - y));
        for (int x = window.left; x <= window.right; x++) {
            int to_edge = int_min(most, int_min(x + 1, map.width - x));
            row[x] = cells[x] == CELL_FLOOR ? (uint8_t)to_edge : 0;
        }
    }
}

/* Lowers a row to one more than its neighbours behind it and in the row `before`. */
static void spread_along_row(uint8_t *row, const uint8_t *before, int first, int last, int step)
{
    int behind = before[first];
    for (int x = first; x != last; x += step) {
        int nearest = int_min(behind, int_min(before[x], before[x + step]));
        row[x] = (uint8_t)int_min(row[x], nearest + 1);
        behind = int_min(row[x], before[x]);
    }
    row[last] = (uint8_t)int_min(row[last], int_min(behind, before[last]) + 1);
}

/* The two-pass distance transform, which is exact for a king's steps. */
static void spread_clearance(Grid *grid, CellWindow window)
{
    int width = grid->map.width;
    for (int y = window.top; y <= window.bottom; y++) {
        uint8_t *row = &grid->clearance[y * width];
        spread_along_row(row, y > window.top ? row - width : row, window.left, window.right, 1);
    }
    for (int y = window.bottom; y >= window.top; y--) {
        uint8_t *row = &grid->clearance[y * width];
        spread_along_row(row, y < window.bottom ? row + width : row, window.right, window.left, -1);
    }
}

void grid_init(Grid *grid, const CellMap *map)
{
    size_t count = (size_t)map->width * (size_t)map->height;
    *grid =
        (Grid){.map = *map, .clearance = memory_alloc(count, 1), .least_speed = 1, .most_speed = 1};
    grid->map.cells = memory_alloc(count, sizeof(Cell));
    memcpy(grid->map.cells, map->cells, count * sizeof(Cell));
}

void grid_init_view(Grid *grid, const CellMap *map, const MoveClass *moves)
{
    grid_init(grid, map);
    for (int i = 0; i < map->width * map->height; i++) {
        grid->map.cells[i] = class_view(moves, map->cells[i]);
    }
    float least = INFINITY, most = 0;
    for (int terrain = 0; terrain < CELL_MAX_TERRAINS; terrain++) {
        least = moves->speeds[terrain] > 0 ? float_min(least, moves->speeds[terrain]) : least;
        most = float_max(most, moves->speeds[terrain]);
    }
    if (most > 0 && (least != 1 || most != 1)) {
        grid->moves = moves;
        grid->true_cells = map->cells;
        grid->least_speed = least;
        grid->most_speed = most;
    }
}

void grid_rebuild(Grid *grid)
{
    CellWindow whole = {0, 0, grid->map.width - 1, grid->map.height - 1};
    reset_clearance(grid, whole);
    spread_clearance(grid, whole);
}

void grid_release(Grid *grid)
{
    free(grid->map.cells);
    free(grid->clearance);
    free(grid->changed.items);
    free(grid->unrepaired.items);
    *grid = (Grid){0};
}

void grid_set(Grid *grid, int x, int y, Cell cell)
{
    assert(cells_contain(&grid->map, x, y));
    uint32_t index = (uint32_t)(y * grid->map.width + x);
    bool was_floor = grid->map.cells[index] == CELL_FLOOR;
    grid->map.cells[index] = cell;
    ARRAY_PUSH(&grid->changed, index);
    if (was_floor != (cell == CELL_FLOOR)) {
        ARRAY_PUSH(&grid->unrepaired, index);
    }
}

static void repair_round(Grid *grid, CellWindow cells)
{
    /* The ring just outside the cells' influence brings in everything that lies beyond. */
    reset_clearance(grid, window_round(&grid->map, cells, GRID_MAX_CLEARANCE - 1));
    spread_clearance(grid, window_round(&grid->map, cells, GRID_MAX_CLEARANCE));
}

static int work_round(CellWindow cells)
{
    return (cells.right - cells.left + 1 + 2 * GRID_MAX_CLEARANCE) *
           (cells.bottom - cells.top + 1 + 2 * GRID_MAX_CLEARANCE);
}

static CellWindow window_of_cell(const Grid *grid, uint32_t index)
{
    int x = (int)index % grid->map.width, y = (int)index / grid->map.width;
    return (CellWindow){x, y, x, y};
}

/* Cells share a window for as long as that is less work than a window for each. */
void grid_repair(Grid *grid)
{
    if (grid->unrepaired.count == 0) {
        return;
    }
    CellWindow window = window_of_cell(grid, grid->unrepaired.items[0]);
    int64_t apart = work_round(window);
    for (uint32_t i = 1; i < grid->unrepaired.count; i++) {
        CellWindow cell = window_of_cell(grid, grid->unrepaired.items[i]);
        CellWindow both = {int_min(window.left, cell.left), int_min(window.top, cell.top),
                           int_max(window.right, cell.right), int_max(window.bottom, cell.bottom)};
        apart += work_round(cell);
        if (work_round(both) > apart) {
            repair_round(grid, window);
            both = cell;
            apart = work_round(cell);
        }
        window = both;
    }
    repair_round(grid, window);
    grid->unrepaired.count = 0;
}
