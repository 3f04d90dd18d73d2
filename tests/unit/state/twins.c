#include "twins.h"

#include "rows.h"

#include <criterion/criterion.h>
#include <string.h>

static void report_difference(const StateTable *table, StateRows a, StateRows b)
{
    cr_expect_eq(a.count, b.count, "%s has %u rows or %u", table->name, a.count, b.count);
    for (size_t row = 0; row < a.count && row < b.count; row++) {
        for (size_t i = 0; i < table->field_count; i++) {
            size_t at = row * table->row_size + table->fields[i].offset;
            if (memcmp(a.bytes + at, b.bytes + at, table->fields[i].size) != 0) {
                cr_expect_fail("%s.%s differs in row %zu", table->name, table->fields[i].name, row);
                return;
            }
        }
    }
}

void assert_same_state(const SimWorld *a, const SimWorld *b, const char *scene)
{
    if (sim_world_hash(a) == sim_world_hash(b)) {
        return;
    }
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        report_difference(table, state_rows(a, table), state_rows(b, table));
    }
    cr_assert_fail("%s: the states differ at tick %u", scene, sim_tick(a));
}
