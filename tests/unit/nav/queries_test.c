#include "content/queries.h"

#include "common/integer.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const CellMap MAP = {.width = 10, .height = 5};

static void expect_the_one_query(const char *text, size_t size)
{
    PathQueries queries;
    Error err;
    cr_assert(path_queries_parse("q.scen", text, size, &MAP, &queries, &err), "%s", err.text);
    cr_assert_eq(queries.count, 1);
    cr_assert(vec2_equal(queries.items[0].from, vec2(1.5f, 2.5f)));
    cr_assert(vec2_equal(queries.items[0].goal, vec2(9.5f, 4.5f)));
    cr_assert_eq(queries.items[0].optimum, 8.83);
    free(queries.items);
}

Test(queries, read_alike_however_they_were_saved)
{
    static const char *const texts[] = {
        "version 1\n0\ta.map\t10\t5\t1\t2\t9\t4\t8.83\n",
        "version 1.0\r\n0 a.map 10 5 1 2 9 4 8.83",
        "\xef\xbb\xbfVersion 1\r\r  0\tmy maps/地図 2.map\t10  5\t1\t2\t9\t4\t8.83 \t\r\r",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_the_one_query(texts[i], strlen(texts[i]));
    }
    char utf16[200] = "\xff\xfe";
    for (size_t i = 0; texts[0][i]; i++) {
        utf16[2 + 2 * i] = texts[0][i];
    }
    expect_the_one_query(utf16, 2 + 2 * strlen(texts[0]));
}

Test(queries, a_mistake_names_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "q.scen:1: the file is empty"},
        {"type octile\n", "q.scen:1: expected \"version 1\""},
        {"\nversion 2\n", "q.scen:2: only version 1"},
        {"version 1\n0 a.map 10 5 1 2 9 4\n", "q.scen:2: expected nine fields"},
        {"version 1\n7\n", "q.scen:2: expected nine fields"},
        {"version 1\n\n0 a.map 10 5 1.5 2 9 4 8\n", "q.scen:3: start x: expected a whole number"},
        {"version 1\n0 a.map 10 5 1 -2 9 4 8\n", "q.scen:2: start y: expected a whole number"},
        {"version 1\n0 a.map 10 5 1 2 9 4 nan\n", "q.scen:2: optimal length: expected a number"},
        {"version 1\n0 a.map 10 5 1 2 9 4 8,8\n", "not \"8,8\""},
        {"version 1\n0 a.map 10 5 1 2 9 5 8\n", "q.scen:2: goal y: 5 is off the map"},
        {"version 1\n0 a.map 10 5 1 2 9 4 8\n0 a.map 5 10 1 2 3 4 8\n",
         "q.scen:3: the query is for a map of 5 by 10 cells, but this one is 10 by 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PathQueries queries;
        Error err;
        cr_assert_not(
            path_queries_parse("q.scen", cases[i][0], strlen(cases[i][0]), &MAP, &queries, &err));
        cr_assert(strstr(err.text, cases[i][1]), "%s", err.text);
        cr_assert_eq(queries.count, 0);
    }
}
