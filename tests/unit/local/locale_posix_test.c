#include "game.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <stdlib.h>

Test(locale, a_decimal_comma_in_the_game_changes_no_number_in_a_map)
{
    const char *source =
        temp_file("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nEND LC_NUMERIC\n");
    PROCESS_RUN("/usr/bin/env", "localedef", "-c", "-i", source, temp_path("comma"));
    setenv("LOCPATH", temp_path("."), 1);
    if (!setlocale(LC_NUMERIC, "comma")) {
        cr_skip_test("localedef cannot make a locale here");
    }
    MusterClient *client =
        open_text("{'map': {'file': 'a.tmx'}, 'teams': [{'name': 'blue'}]}", (MusterOptions){0});
    give_file(
        client, "a.tmx",
        "<map orientation='orthogonal' width='4' height='1' tilewidth='1' tileheight='1'>"
        "<tileset firstgid='1' tilecount='1'/>"
        "<layer name='ground' width='4' height='1'><data encoding='csv'>1,1,1,1</data></layer>"
        "<objectgroup name='collision'><object x='1.25' y='0' width='0.5' "
        "height='1'/></objectgroup></map>");
    cr_assert(muster_local_step(client, 0), "%s", status_of(client).reason_text);
    cr_assert_eq(muster_cells(client)[1], MUSTER_WALL);
    cr_assert_str_eq(localeconv()->decimal_point, ",");
    muster_close(client);
}
