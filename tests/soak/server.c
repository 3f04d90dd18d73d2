#include "server.h"

#include "proto/token.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 30
};

static void set_fresh_secret(const char *variable)
{
    char secret[TOKEN_KEY_TEXT_SIZE];
    token_key_generate(secret);
    setenv(variable, secret, 1);
}

static void become_server(const char *folder, int log)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDERR_FILENO);
    /* clang-format off */
    execl(MUSTER_BIN_DIR "/muster", "muster", "serve", "--empty",
          "--bind", "127.0.0.1", "--port", "0", "--admin-bind", "127.0.0.1", "--admin-port", "0",
          "--scenario-folder", MUSTER_SOURCE_DIR "/tests/soak", "--state-folder", folder,
          "--timeout", "2", "--hold", "3", "--linger", "1", "--save-every", "20", (char *)NULL);
    /* clang-format on */
    perror("muster");
    _exit(127);
}

static int port_after(const char *log, const char *words)
{
    const char *found = strstr(log, words);
    return found && strchr(found, '\n') ? (int)strtol(found + strlen(words), NULL, 10) : 0;
}

static bool await_ports(ServerProcess *server, int log, Error *err)
{
    char text[4096] = "";
    for (int i = 0; i < PATIENCE_SECONDS * 10; i++) {
        usleep(100000);
        int port = pread(log, text, sizeof text - 1, 0) > 0
                       ? port_after(text, "listening on 127.0.0.1:")
                       : 0;
        if (port != 0) {
            snprintf(server->address, sizeof server->address, "127.0.0.1:%d", port);
            server->admin_port = port_after(text, "admin port at http://127.0.0.1:");
            return true;
        }
    }
    return FAIL(err, "the server did not start: %.900s", text);
}

bool server_start(ServerProcess *server, Error *err)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(server->folder, sizeof server->folder, "%s/muster-soak-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!secrets_init() || !mkdtemp(server->folder)) {
        return FAIL(err, "%s: %s", server->folder, strerror(errno));
    }
    char path[sizeof server->folder + sizeof "/log"];
    snprintf(path, sizeof path, "%s/log", server->folder);
    set_fresh_secret("MUSTER_KEY");
    set_fresh_secret("MUSTER_ADMIN_TOKEN");
    int log = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0 || (server->id = fork()) < 0) {
        return FAIL(err, "cannot start the server: %s", strerror(errno));
    }
    if (server->id == 0) {
        become_server(server->folder, log);
    }
    bool started = await_ports(server, log, err);
    close(log);
    return started;
}

int server_ask(ServerProcess *server, const char *method, const char *path, const char *body)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(server->admin_port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    int wire = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(wire, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    char *text = server->answer;
    size_t size = 0;
    if (connect(wire, (const struct sockaddr *)&address, sizeof address) == 0) {
        dprintf(wire, "%s %s HTTP/1.1\r\nAuthorization: Bearer %s\r\nContent-Length: %zu\r\n\r\n%s",
                method, path, getenv("MUSTER_ADMIN_TOKEN"), strlen(body), body);
        for (ssize_t got; (got = read(wire, text + size, sizeof server->answer - 1 - size)) > 0;) {
            size += got;
        }
    }
    close(wire);
    text[size] = '\0';
    const char *gap = strstr(text, "\r\n\r\n");
    if (!gap) {
        return 0;
    }
    int status = (int)strtol(text + strlen("HTTP/1.1"), NULL, 10);
    memmove(text, gap + 4, strlen(gap + 4) + 1);
    return status;
}

double server_metric(const ServerProcess *server, const char *name)
{
    char start[128];
    snprintf(start, sizeof start, "\n%s ", name);
    const char *line = strstr(server->answer, start);
    return line ? strtod(line + strlen(start), NULL) : NAN;
}

static int remove_entry(const char *path, const struct stat *found, int kind, struct FTW *place)
{
    (void)found, (void)kind, (void)place;
    return remove(path);
}

bool server_stop(ServerProcess *server, bool keep_folder)
{
    int status = -1;
    kill(server->id, SIGTERM);
    for (int i = 0; waitpid(server->id, &status, WNOHANG) == 0; i++) {
        if (i == PATIENCE_SECONDS * 10) {
            kill(server->id, SIGKILL);
        }
        usleep(100000);
    }
    if (status == 0 && !keep_folder) {
        nftw(server->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
    return status == 0;
}
