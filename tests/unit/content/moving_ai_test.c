#include "loading.h"

#include "common/integer.h"

Test(moving_ai, reads_a_map_however_it_was_saved)
{
    static const char *const texts[] = {
        "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
        "\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.",
        "\n\nTYPE octile\nwidth\t4 \nheight  2\nmap \n.GS@  \n\nOTW.\n\n\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        EXPECT_GRID(load(temp_file("a.map", texts[i])), "...# ###.");
    }
}

Test(moving_ai, a_mistake_gets_its_line)
{
    static const char *const cases[][2] = {
        {"height 2\nwidth 2\nmap\n..\n.\n",
         "6: ragged rows: this one has 1 cells, but the width is 2"},
        {"height 2\nwidth 2\nmap\n..\n", "5: the file ends after 1 rows, but the height is 2"},
        {"height 1\nwidth 2\nmap\n..\n..\n", "6: there are more rows than the height of 1"},
        {"height 1\nwidth 2\nmap\n.x\n", "5: unknown letter 'x' at x = 1 (known: .GS@OTW)"},
        {"height 99999999999\nwidth 2\nmap\n",
         "2: height: expected a number from 1 to the limit of 4096"},
        {"height 1\nwidth -2\nmap\n", "3: width: expected a number from 1 to the limit of 4096"},
        {"height 1\nmap\n.\n", "3: expected 'width N'"},
        {"height 1\nwidth 1\n.\n", "4: expected 'map'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_TEXT(refusal(PUT("a.map", "type octile\n%s", cases[i][0])),
                    quoted("a.map:%s", cases[i][1]));
    }
}

Test(moving_ai, a_published_map_with_crlf_matches_its_letters)
{
    const char *path = data_path("movingai/Berlin_0_512.map");
    const CellMap *map = &scenario_defs(load(path))->map;
    cr_assert(map->width == 512 && map->height == 512);
    char *text = read_whole_file(path, NULL);
    const char *rows = strstr(text, "map\r\n") + 5;
    int wrong = 0;
    for (int i = 0; i < 512 * 512; i++) {
        wrong += (rows[i / 512 * 514 + i % 512] == '.') != (map->cells[i] == CELL_FLOOR);
    }
    cr_expect_eq(wrong, 0);
    free(text);
}
