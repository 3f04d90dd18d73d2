#include "log/log.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <unistd.h>

Test(logging, a_reader_that_stalls_holds_up_no_writer)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    cr_assert_gt(fcntl(ends[1], F_SETPIPE_SZ, 4096), 0);
    Log *log = log_create(ends[1], LOG_INFO, false);
    for (int i = 0; i < LOG_BURST; i++) {
        log_write(log, LOG_INFO, NULL, "%01000d", i);
    }
    int lines = 0;
    for (char byte; lines < LOG_BURST && read(ends[0], &byte, 1) == 1;) {
        lines += byte == '\n';
    }
    cr_expect_eq(lines, LOG_BURST);
    log_destroy(log);
}
