#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <string.h>

#define CHECK(...) PROCESS_RUN(PROGRAM("muster"), "check", __VA_ARGS__)

static const char BARE_MAP[] = "<map width='2' height='1' tilewidth='8' tileheight='8'>"
                               "<layer name='Ground'><data encoding='csv'>1,1</data></layer></map>";

Test(check, grid_prints_the_rows_and_nothing_else)
{
    const char *path = temp_file(
        "a.json", "{\"map\": {\"rows\": [\".#_o\", \"1012\"]}, \"teams\": [{\"name\": \"a\"}]}");
    Process *check = CHECK(path, "--grid");
    cr_expect_eq(process_status(check), 0);
    cr_expect_str_eq(process_stdout(check), ".#_o\n._.o\n");
    cr_expect_str_empty(process_stderr(check));
    cr_expect(
        strstr(process_stdout(CHECK(path)), ": ok: 4 by 2 cells, 3 of them floor, 1 team, 0"));
}

Test(check, a_warning_goes_to_standard_error_and_fails_only_when_strict)
{
    const char *path = temp_file("a b.tmx", BARE_MAP);
    Process *check = CHECK(path, "--grid");
    cr_expect_eq(process_status(check), 0);
    cr_expect_str_eq(process_stdout(check), "..\n");
    cr_expect(strstr(process_stderr(check), "warning: ") &&
              strstr(process_stderr(check), "Ground"));
    cr_expect_eq(process_status(CHECK(path, "--strict")), 2);
}

Test(check, a_requirement_may_be_met_by_what_lua_names)
{
    const char *path = temp_file(
        "a.json", "{\"map\": {\"size\": [9, 9]}, \"teams\": [{\"name\": \"a\"}],"
                  "\"lua\": \"a.lua\", \"types\": {\"monk\": {\"requires\": [\"tower\"]}}}");
    temp_file("a.lua", "function start() muster.spawn{type = 'tower', at = {1, 1}} end");
    cr_expect_str_empty(process_stderr(CHECK(path)));
    temp_file("a.lua", "function start() end");
    cr_expect(strstr(process_stderr(CHECK(path)), "\"monk\" requires \"tower\""));
}

Test(check, a_mistake_is_one_line_and_status_2)
{
    Process *check = CHECK(temp_file("a.json", "{\n\"fog\": 1, \"seed\": -1}"), "--grid");
    const char *message = process_stderr(check);
    cr_expect_eq(process_status(check), 2);
    cr_expect_str_empty(process_stdout(check));
    cr_expect(strstr(message, "a.json:2: seed: -1 is out of range"), "%s", message);
    cr_expect_str_eq(strchr(message, '\n'), "\n");
    cr_expect_eq(process_status(CHECK(temp_path("gone.json"))), 2);
    cr_expect_eq(process_status(CHECK("--grid")), 2);
}

Test(check, a_unit_that_has_no_room_is_a_mistake)
{
    Process *check = CHECK(temp_file(
        "a.json", "{\"map\": {\"size\": [3, 3]}, \"teams\": [{\"name\": \"a\"}],"
                  "\"types\": {\"ogre\": {\"base\": \"dummy\", \"radius\": 2}},"
                  "\"units\": [{\"type\": \"ogre\", \"team\": \"a\", \"at\": [1.5, 1.5]}]}"));
    cr_expect_eq(process_status(check), 2);
    cr_expect(strstr(process_stderr(check), "ogre"), "%s", process_stderr(check));
}

Test(check, help_and_version_win_over_a_mistake)
{
    Process *help = CHECK("--bad", "--help"), *bad = CHECK("--bad");
    cr_expect_eq(process_status(help), 0);
    cr_expect(strstr(process_stdout(help), "--strict") && strstr(process_stdout(help), "warnings"));
    cr_expect_str_eq(process_stdout(CHECK("--bad", "--version")), "muster " MUSTER_VERSION "\n");
    cr_expect_eq(process_status(bad), 2);
    cr_expect(strstr(process_stderr(bad), "unknown option --bad\nusage: muster check FILE"));
}
