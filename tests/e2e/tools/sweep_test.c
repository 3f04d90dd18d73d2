#include "tools.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* The number in a named column of the row that starts with `row`. */
static double cell(const char *csv, const char *row, const char *column)
{
    const char *heading = strstr(csv, column), *at = strstr(csv, row);
    cr_assert(heading && at, "%s", csv);
    for (const char *before = csv; before < heading; before++) {
        at = *before == ',' ? strchr(at, ',') + 1 : at;
    }
    return strtod(at, NULL);
}

#define SWEEP(...)                                                                         \
    MUSTER("sweep", temp_path("fight.json"), "--seeds", "12", "--seconds", "30", "--vary", \
           "types.guard.hp=1,30,500", "--vary", "spawners.gate.count=1", __VA_ARGS__)

Test(sweep, compares_each_value_with_the_baseline)
{
    write_fight();
    Process *sweep = SWEEP("--csv", "-");
    const char *csv = output_of(sweep);
    const char *weak = "\"types.guard.hp\",1,", *strong = "\"types.guard.hp\",500,";
    cr_assert(cell(csv, strong, "win_rate,") == 1 && cell(csv, strong, "losses,") == 0, "%s", csv);
    cr_assert_float_eq(cell(csv, strong, "win_rate_low,"), 0.7575, 1e-4);
    cr_assert(cell(csv, weak, "win_rate,") == 0 && cell(csv, weak, "losses,") == 4, "%s", csv);
    cr_assert_lt(cell(csv, weak, "damage_change_high"), 0);
    cr_assert_eq(cell(csv, "\"spawners.gate.count\",1,", "damage,"), 30, "%s", csv);

    const char *same = "\"types.guard.hp\",30,";
    cr_assert_eq(cell(csv, same, "seconds,"), cell(csv, "\"baseline\"", "seconds,"));
    cr_assert_eq(cell(csv, same, "seconds_change_high,"), 0, "it must get the same seeds");
    cr_assert_lt(cell(csv, strong, "seconds_low,"), cell(csv, strong, "seconds_high,"));
    cr_assert(strstr(csv, ",\"'=blue<\",12,"), "the team's name is not a formula");
    cr_assert(strstr(process_stderr(sweep), "#] 60/60 runs"), "%s", process_stderr(sweep));
}

Test(sweep, gives_the_same_table_on_any_number_of_threads)
{
    write_fight();
    const char *table = output_of(SWEEP("--threads", "1", "--svg", temp_path("chart.svg")));
    cr_assert_str_eq(table, output_of(SWEEP("--threads", "3")));
    cr_assert(strstr(table, "types.guard.hp=500") && strstr(table, "100 [76, 100]"), "%s", table);

    char *chart = read_whole_file(temp_path("chart.svg"), NULL);
    cr_assert(strstr(chart, ">spawners.gate.count=1<") && strstr(chart, "=blue&#60;"));
    free(chart);
}

Test(sweep, set_changes_every_row_unless_it_varies_that_key)
{
    write_fight();
    const char *csv = output_of(SWEEP("--set", "types.guard.hp=1", "--csv", "-"));
    cr_assert_eq(cell(csv, "\"baseline\"", "losses,"), 4, "%s", csv);
    cr_assert_eq(cell(csv, "\"types.guard.hp\",500,", "losses,"), 0, "%s", csv);
}

Test(sweep, counts_matches_that_it_had_to_stop)
{
    const char *csv =
        output_of(MUSTER("sweep", write_fight(), "--seeds", "3", "--seconds", "0.5", "--csv", "-"));
    cr_assert_eq(cell(csv, "\"baseline\"", "unfinished,"), 3);
    cr_assert_eq(cell(csv, "\"baseline\"", "seconds,"), 0.5);
}

Test(sweep, refuses_a_mistake_before_any_run)
{
    const char *fight = write_fight();
    assert_fails(MUSTER("sweep", fight, "--vary", "types.gaurd.hp=1"), 2, "guard");
    assert_fails(MUSTER("sweep", fight, "--vary", "types.guard.sped=1"), 2, "sped: unknown key");
    assert_fails(MUSTER("sweep", fight, "--vary", "types.guard.hp=5,-1"), 2, "types.guard.hp=-1");
    assert_fails(MUSTER("sweep", fight, "--vary", "types.guard.hp=1,,2"), 2, "--vary takes");
    assert_fails(MUSTER("sweep", fight, "--vary", "types.guard.hp"), 2, "--vary takes");
    assert_fails(MUSTER("sweep", fight, "--team", "green"), 2, "no team \"green\"");
}
