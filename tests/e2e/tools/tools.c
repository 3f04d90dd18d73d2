#include "tools.h"

#include <criterion/criterion.h>
#include <string.h>

const char *write_fight(void)
{
    temp_file("yard.map", "type octile\nheight 5\nwidth 16\nmap\n"
                          "...............@\n................\n................\n"
                          "................\n................\n");
    return temp_file(
        "fight.json",
        "{\"map\": {\"file\": \"yard.map\"}, \"seed\": 5,"
        " \"teams\": [{\"name\": \"red\"}, {\"name\": \"=blue<\", \"seats\": 1, \"gold\": 15}],"
        " \"types\": {\"guard\": {\"base\": \"soldier\", \"sight\": 20, \"hp\": 30},"
        "             \"raider\": {\"base\": \"guard\", \"hp\": 30}},"
        " \"spawners\": [{\"name\": \"gate\", \"type\": \"raider\", \"team\": \"red\","
        "                 \"area\": [11, 0, 5, 5], \"interval\": 0.1, \"count\": 4},"
        "                {\"type\": \"guard\", \"team\": \"=blue<\","
        "                 \"area\": [0, 0, 5, 5], \"interval\": 0.1, \"count\": 4}]}");
}

const char *output_of(Process *process)
{
    cr_assert_eq(process_status(process), 0, "%s", process_stderr(process));
    return process_stdout(process);
}

void assert_fails(Process *process, int status, const char *cause)
{
    cr_expect_eq(process_status(process), status, "%s", process_stderr(process));
    cr_expect(strstr(process_stderr(process), cause), "expected \"%s\" in: %s", cause,
              process_stderr(process));
}
