#include "columns.h"
#include "fixtures.h"

#include "common/integer.h"
#include "store/save.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

static glob_t saves;

static void find_saves(void)
{
    cr_assert_eq(glob(FIXTURES "*.save", 0, NULL, &saves), 0);
    cr_assert_eq(glob(FIXTURES "state/*.save", GLOB_APPEND, NULL, &saves), 0);
}

static void forget_saves(void)
{
    globfree(&saves);
}

TestSuite(released_saves, .init = find_saves, .fini = forget_saves);

static Columns columns_as_released(const char *path)
{
    size_t size;
    char *file = read_whole_file(path, &size);
    Columns columns = columns_of_file(file, size);
    free(file);
    return columns;
}

static Columns columns_once_saved_again(const char *path)
{
    Save save;
    Error err;
    ByteWriter capture = {0}, file = {0};
    cr_assert(save_read(path, &save, &err), "%s", err.text);
    save_capture(save.scenario, save.world, NULL, 0, &capture);
    cr_assert(save_encode(&capture, &file, &err), "%s", err.text);
    Columns columns = columns_of_file(file.data, file.size);
    writer_free(&file);
    writer_free(&capture);
    save_free(&save);
    return columns;
}

static bool is_zero(const uint8_t *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* A field may have grown, by zeroes. */
static bool has_same_values(const Column *old, const Column *today)
{
    bool same = today->rows == old->rows && today->value_size >= old->value_size;
    for (size_t row = 0; same && row < old->rows; row++) {
        const uint8_t *value = today->values + row * today->value_size;
        same = memcmp(value, old->values + row * old->value_size, old->value_size) == 0 &&
               is_zero(value + old->value_size, today->value_size - old->value_size);
    }
    return same;
}

static void expect_column_kept(const char *path, const Column *old, const Columns *today)
{
    const Column *kept = column_find(today, old->name);
    cr_expect(kept && has_same_values(old, kept), "%s: %s is %s", path, old->name,
              kept ? "changed" : "lost");
}

/* Zero in a table that no unit uses. */
static uint64_t value_at(const Columns *columns, const char *name, size_t row)
{
    const Column *column = column_find(columns, name);
    uint64_t value = 0;
    if (column && row < column->rows) {
        memcpy(&value, column->values + row * column->value_size, column->value_size);
    }
    return value;
}

/* The release's flags, from the lowest, put together from where each is kept today. */
static uint64_t flags_as_released(const Columns *today, size_t row)
{
    uint64_t activity = value_at(today, "fighters.activity", row);
    uint64_t own = value_at(today, "minds.mind_flags", row), flags = 0;
    const bool bits[] = {activity == 1 || activity == 2,
                         activity == 2,
                         activity == 3,
                         value_at(today, "fighters.slid_early", row),
                         value_at(today, "fighters.was_hit", row),
                         own & 1,
                         own & 2,
                         own & 4,
                         own & 8,
                         own & 16,
                         value_at(today, "sticks.held", row),
                         value_at(today, "sticks.button", row),
                         value_at(today, "sticks.tapped", row),
                         own & 32,
                         own & 64,
                         value_at(today, "lanes.on_line", row),
                         value_at(today, "hops.has_cell", row),
                         own & 128,
                         own & 256,
                         own & 512,
                         own & 1024,
                         own & 2048,
                         own & 4096};
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        flags |= (uint64_t)bits[i] << i;
    }
    return flags;
}

static uint64_t mind_value_today(const Columns *today, const char *name, size_t row)
{
    const char *field = strchr(name, '.') + 1;
    if (strcmp(field, "flags") == 0) {
        return flags_as_released(today, row);
    }
    if (strcmp(field, "post") == 0 && value_at(today, "sticks.held", row)) {
        return value_at(today, "sticks.direction", row);
    }
    if (strcmp(field, "leg_done") == 0 && value_at(today, "hops.has_cell", row)) {
        return value_at(today, "hops.cell", row);
    }
    const char *tables[] = {"minds", "fighters", "lanes", "hops"};
    uint64_t value = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        char moved[64];
        snprintf(moved, sizeof moved, "%s.%s", tables[i],
                 strcmp(field, "hop_left") == 0 ? "ticks_left" : field);
        value |= value_at(today, moved, row);
    }
    return value;
}

/* That table has been split among several. */
static void expect_mind_kept(const char *path, const Column *old, const Columns *today)
{
    for (size_t row = 0; row < old->rows; row++) {
        uint64_t value = 0;
        memcpy(&value, old->values + row * old->value_size, old->value_size);
        cr_expect_eq(mind_value_today(today, old->name, row), value, "%s: %s of row %zu", path,
                     old->name, row);
    }
}

static uint64_t memory_at(const Columns *columns, size_t row)
{
    return value_at(columns, "memories.cell", row) << 16 |
           value_at(columns, "memories.team", row) << 8 |
           value_at(columns, "memories.remembered", row);
}

/* Loading sorts that table. */
static void expect_memories_kept(const char *path, const Columns *old, const Columns *today)
{
    const Column *cells = column_find(old, "memories.cell");
    const Column *kept = column_find(today, "memories.cell");
    size_t rows = cells ? cells->rows : 0;
    cr_expect_eq(kept ? kept->rows : 0, rows, "%s: the number of memories", path);
    for (size_t row = 0; row < rows; row++) {
        size_t at = 0;
        while (at < rows && memory_at(today, at) != memory_at(old, row)) {
            at++;
        }
        cr_expect_lt(at, rows, "%s: memory %zu is lost", path, row);
    }
}

Test(released_saves, every_field_keeps_its_name_and_values)
{
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        Columns old = columns_as_released(saves.gl_pathv[i]);
        Columns today = columns_once_saved_again(saves.gl_pathv[i]);
        expect_memories_kept(saves.gl_pathv[i], &old, &today);
        for (uint32_t j = 0; j < old.list.count; j++) {
            if (strncmp(old.list.items[j].name, "memories.", 9) == 0) {
                continue;
            }
            if (strncmp(old.list.items[j].name, "minds.", 6) == 0) {
                expect_mind_kept(saves.gl_pathv[i], &old.list.items[j], &today);
            } else if (!old.list.items[j].is_cache || old.revision == today.revision) {
                expect_column_kept(saves.gl_pathv[i], &old.list.items[j], &today);
            }
        }
        columns_free(&old);
        columns_free(&today);
    }
}

static bool is_set_in_any(const Columns *all, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const Column *column = column_find(&all[i], name);
        if (column && !is_zero(column->values, column->rows * column->value_size)) {
            return true;
        }
    }
    return false;
}

/* A field that is zero everywhere would compare equal even if loading ignored it. */
Test(released_saves, every_field_is_set_in_some_save)
{
    Columns *all = memory_alloc(saves.gl_pathc, sizeof *all);
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        all[i] = columns_as_released(saves.gl_pathv[i]);
    }
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        for (uint32_t j = 0; j < all[i].list.count; j++) {
            const char *name = all[i].list.items[j].name;
            bool only_set_once_current = strcmp(name, "queued_orders.origin") == 0 ||
                                         strcmp(name, "queued_orders.fresh") == 0;
            cr_expect(only_set_once_current || is_set_in_any(all, saves.gl_pathc, name), "%s",
                      name);
        }
    }
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        columns_free(&all[i]);
    }
    free(all);
}

/* Today's trace may have more keys. */
static void expect_same_units(const char *path, const cJSON *old_line, const cJSON *line)
{
    const cJSON *old_units = cJSON_GetObjectItem(old_line, "units");
    const cJSON *units = cJSON_GetObjectItem(line, "units");
    cr_assert_eq(number_in(line, "tick"), number_in(old_line, "tick"), "%s", path);
    cr_assert_eq(cJSON_GetArraySize(units), cJSON_GetArraySize(old_units), "%s", path);
    for (const cJSON *old = old_units->child, *unit = units->child; old;
         old = old->next, unit = unit->next) {
        for (const cJSON *value = old->child; value; value = value->next) {
            cr_expect(cJSON_Compare(value, cJSON_GetObjectItem(unit, value->string), true),
                      "%s: the %s of unit %.0f", path, value->string, number_in(old, "id"));
        }
    }
}

Test(released_saves, show_the_units_that_the_release_showed_and_play_on)
{
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        const char *path = saves.gl_pathv[i], *trace = temp_path("trace.jsonl");
        Process *sim = PROCESS_RUN(PROGRAM("muster"), "sim", path, "--seconds", "2", "--trace",
                                   trace, "--trace-every", "1000");
        cr_assert_eq(process_status(sim), 0, "%s", process_stderr(sim));

        ByteWriter old_trace = {0};
        write_format(&old_trace, "%.*s.jsonl", (int)(strrchr(path, '.') - path), path);
        cJSON *old_line = read_trace_line((char *)old_trace.data), *line = read_trace_line(trace);
        expect_same_units(path, old_line, line);
        cJSON_Delete(old_line);
        cJSON_Delete(line);
        writer_free(&old_trace);
    }
}
