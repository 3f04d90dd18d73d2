#include "game.h"

#include "support/files.h"

#include <unistd.h>

Test(lua_files, require_follows_no_link_out_of_the_folder)
{
    const char *outside = temp_file("outside.lua", "return 1");
    temp_file("game/rules.lua", "require 'link'");
    cr_assert_eq(symlink(outside, temp_path("game/link.lua")), 0);
    Error err;
    cr_assert_null(scenario_load(
        json_file("game/game.json",
                  "{'map': {'size': [4, 4]}, 'teams': [{'name': 'a'}], 'lua': 'rules.lua'}"),
        NULL, &err));
    expect_words(err.text, "no such file inside the script's folder");
}
