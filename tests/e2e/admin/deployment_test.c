/* The files in docker/, and the programs as they are shipped. */
#include "requests.h"

#include "common/integer.h"

#include <ctype.h>
#include <unistd.h>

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

/* The server ignores a variable that it does not know, so a slip would be silent. */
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

/* The unit's command and none of its variables, since an older systemd may drop any of those. */
static Process *start_unit(void)
{
    const char *script =
        "eval exec \"$1\"/$(sed -n '/^ExecStart=/,/[^\\\\]$/{s/^ExecStart=//;s/\\\\$//;p}' \"$0\") "
        "--port 0 --admin-port 0";
    return PROCESS_START("/bin/sh", "-c", script, (MUSTER_SOURCE_DIR "/docker/muster.service"),
                         MUSTER_BIN_DIR);
}

Test(deployment, the_systemd_unit_needs_tokens_or_does_not_start)
{
    expect_failure(start_unit(), 2, "/key");
    setenv("CREDENTIALS_DIRECTORY", temp_path(""), 1);
    temp_file("admin-token", TOKEN);
    temp_file("key", process_stdout(PROCESS_RUN(MUSTER, "token", "--new-key")));
    MusterOptions options = {.address = address_of(use_server(start_unit()))};
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "token_required");
    expect_answer(ask("GET", "/v1/matches", NULL), 200, "battle");
}

/* The loader would fail on these, which are not libraries. */
Test(deployment, nothing_is_loaded_from_the_working_folder)
{
    const char *const libraries[] = {"libz.so.1", "libm.so.6", "libsodium.so.23", "libenet.so.7",
                                     "libmuster.so.0"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        temp_file(libraries[i], "not a library");
    }
    cr_assert_eq(chdir(temp_path("")), 0);
    Process *bot =
        PROCESS_RUN(PROGRAM("muster-bot"), address_of(SERVE_ADMIN("guards")), "--seconds", "0.2");
    cr_expect_eq(process_status(bot), 0, "%s", process_stderr(bot));

    Process *paths = PROCESS_RUN(
        "/bin/sh", "-c",
        "readelf -d \"$0\"/* \"$0\"/../lib/*.so | sed -n 's/.*R[UN]*PATH.*\\[\\(.*\\)]/:\\1:/p'",
        MUSTER_BIN_DIR);
    const char *entries = process_stdout(paths);
    expect_in(entries, ":$ORIGIN");
    for (const char *at = entries; (at = strchr(at, ':')); at++) {
        cr_expect(strchr("/$\n", at[1]), "an entry is empty or relative: %s", entries);
    }
}

/* A plugin that does not load is passed over, so only the loader's own log shows the attempt. */
Test(deployment, the_web_port_looks_for_no_plugin_in_the_working_folder)
{
    temp_file("libwebsockets-evlib_uv.so", "not a library");
    duel_file("duel.json", 4);
    cr_assert_eq(chdir(temp_path("")), 0);
    setenv("LD_DEBUG", "files", 1);
    Process *server = SERVE("duel.json", "--web-port", "0");
    address_of(server);
    expect_in(process_stderr(server), "file=libwebsockets.so");
    cr_expect_null(strstr(process_stderr(server), "file=./"), "%s", process_stderr(server));
}
