#include "common/cells.h"
#include "common/hash.h"
#include "common/integer.h"
#include "common/sort.h"

#include <criterion/criterion.h>

Test(cells, a_body_slides_along_a_wall_and_never_through_it)
{
    Cell cells[10 * 10] = {0};
    for (int y = 0; y < 10; y++) {
        cells[y * 10 + 5] = CELL_WALL;
    }
    CellMap map = {10, 10, cells};
    Vec2 end = cells_slide_body(&map, vec2(2, 2), vec2(500, 3), 0.4f);
    cr_assert_float_eq(end.x, 4.6f, 0.001f);
    cr_assert_float_eq(end.y, 5, 0.01f);
    cr_assert(cells_fit_body(&map, end, 0.4f));
    cr_assert_not(cells_fit_body(&map, vec2(4.7f, 5), 0.4f));
    cr_assert_not(cells_fit_body(&map, vec2(0.3f, 5), 0.4f));
    cr_assert_not(cells_fit_body(&map, vec2(NAN, 5), 0.4f));
}

Test(sort, orders_many_ties_that_come_backward)
{
    static uint64_t keys[3000], spare[COUNT_OF(keys)];
    for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
        keys[i] = sort_key((float)(i % 2), COUNT_OF(keys) - i);
    }
    sort_keys(keys, spare, COUNT_OF(keys));
    for (uint32_t i = 1; i < COUNT_OF(keys); i++) {
        cr_assert_lt(keys[i - 1], keys[i]);
    }
}

Test(sort, orders_by_value_and_then_by_index)
{
    enum {
        MOST = 3000
    };
    static uint64_t keys[MOST], spare[MOST];
    static float values[MOST];
    for (uint32_t count = 2; count <= MOST; count *= 6) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = (float)(hash_mix(count, i) % 200) - 99.5f;
            keys[i] = sort_key(values[i], i);
        }
        sort_keys(keys, spare, count);
        for (uint32_t i = 1; i < count; i++) {
            uint32_t a = sort_key_index(keys[i - 1]), b = sort_key_index(keys[i]);
            cr_assert(values[a] < values[b] || (values[a] == values[b] && a < b));
        }
    }
}
