/* The server ignores a variable that it does not know, so a slip in these files would be silent. */
#include "requests.h"

#include "common/integer.h"

#include <ctype.h>

SERVE_SUITE(deployment);

static void expect_known_variables(const char *text, const char *help)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, "MUSTER_")); at++) {
        char flag[64] = "--";
        if (sscanf(at, "MUSTER_%60[A-Z_]", flag + 2) != 1 || (at > text && at[-1] == 'D')) {
            continue; /* MUSTER_* in prose, or CMake's -DMUSTER_PLAY */
        }
        for (char *letter = flag; *letter; letter++) {
            *letter = (char)(*letter == '_' ? '-' : tolower(*letter));
        }
        flag[strlen(flag)] = ' ';
        cr_expect(strstr(help, flag), "there is no %s", flag);
        count++;
    }
    cr_expect_gt(count, 0);
}

Test(deployment, its_files_set_only_variables_that_the_server_reads)
{
    const char *const files[] = {"Dockerfile", "compose.yaml", "muster.service",
                                 "agones/fleet.yaml"};
    const char *help = process_stdout(PROCESS_RUN(MUSTER, "serve", "--help"));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char path[512];
        snprintf(path, sizeof path, MUSTER_SOURCE_DIR "/docker/%s", files[i]);
        char *text = read_whole_file(path, NULL);
        expect_known_variables(text, help);
        free(text);
    }
}
