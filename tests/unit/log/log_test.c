#include "log/log.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static Log *log_under_test;
static char *written;

static Log *open_log(LogLevel least, bool json)
{
    return log_under_test = log_create(fileno(fopen(temp_path("log"), "wb")), least, json);
}

static size_t close_and_count_lines(void)
{
    log_destroy(log_under_test);
    written = read_whole_file(temp_path("log"), NULL);
    size_t lines = 0;
    for (const char *each = written; *each; each++) {
        lines += *each == '\n';
    }
    return lines;
}

static void free_written(void)
{
    free(written);
}

TestSuite(logging, .fini = free_written, .timeout = 60);

Test(logging, only_the_chosen_levels_are_written_and_notices)
{
    Log *log = open_log(LOG_WARNING, false);
    log_write(log, LOG_INFO, NULL, "quiet");
    log_write(log, LOG_WARNING, "duel", "%d left", 3);
    log_write(log, LOG_NOTICE, NULL, "listening");
    cr_expect_eq(close_and_count_lines(), 2);
    cr_expect(strstr(written, "Z warning: [duel] 3 left\n"), "%s", written);
    cr_expect(strstr(written, "Z info: listening\n"), "%s", written);
}

Test(logging, a_name_cannot_forge_a_line_or_drive_the_terminal)
{
    log_write(open_log(LOG_INFO, false), LOG_INFO, "a\nb", "%s joined", "x\nerror: \x1b[2J");
    cr_expect_eq(close_and_count_lines(), 1);
    cr_expect_null(strchr(written, '\x1b'));
}

Test(logging, json_lines_escape_their_text)
{
    log_write(open_log(LOG_INFO, true), LOG_ERROR, "m\"", "%s", "a\n\\");
    cr_expect_eq(close_and_count_lines(), 1);
    cr_expect(strstr(written, "Z\",\"level\":\"error\",\"match\":\"m\\\"\",\"message\":\"a"), "%s",
              written);
    cr_expect(strstr(written, "\\\\\"}\n"), "%s", written);
}

Test(logging, a_flood_of_one_kind_is_counted_and_hides_no_other)
{
    Log *log = open_log(LOG_INFO, false);
    for (int i = 1; i <= 5000; i++) {
        log_write(log, LOG_INFO, NULL, "refused %d", i);
    }
    log_write(log, LOG_INFO, NULL, "joined");
    size_t lines = close_and_count_lines(), left_out = 0;
    for (const char *note = written; (note = strchr(note, '('));) {
        left_out += strtoul(++note, NULL, 10);
    }
    cr_expect(lines > LOG_BURST && lines < 1000);
    cr_expect_eq(lines + left_out, 5001);
    cr_expect(strstr(written, "joined") && strstr(written, "refused 5000"));
}
