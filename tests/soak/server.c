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
#include <sys/resource.h>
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

static void become_server(const ServerProcess *server, const char *const *options,
                          uint32_t open_files, int log)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDERR_FILENO);
    /* ENet's sockets would be inherited, and count toward its limit. */
    for (int descriptor = STDERR_FILENO + 1; descriptor < 4096; descriptor++) {
        close(descriptor);
    }
    if (open_files > 0) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){open_files, open_files});
    }
    char port[8];
    snprintf(port, sizeof port, "%d", server->port);
    /* clang-format off */
    const char *argv[64] = {"muster", "serve", "--empty",
        "--bind", "127.0.0.1", "--port", port, "--admin-bind", "127.0.0.1", "--admin-port", "0",
        "--scenario-folder", server->folder, "--state-folder", server->folder};
    /* clang-format on */
    size_t count = 0;
    while (argv[count]) {
        count++;
    }
    while ((argv[count++] = *options++)) {
    }
    execv(MUSTER_BIN_DIR "/muster", (char *const *)argv);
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
    static char text[1 << 20];
    for (int i = 0; i < PATIENCE_SECONDS * 100; i++) {
        usleep(10000);
        bool ended = waitpid(server->id, NULL, WNOHANG) != 0;
        ssize_t size = pread(log, text, sizeof text - 1, 0);
        text[size > 0 ? size : 0] = '\0';
        int port = port_after(text, "listening on 127.0.0.1:");
        if (ended) {
            server->id = 0;
            break;
        }
        if (port != 0) {
            snprintf(server->address, sizeof server->address, "127.0.0.1:%d", port);
            server->port = port;
            server->admin_port = port_after(text, "admin port at http://127.0.0.1:");
            return true;
        }
    }
    return FAIL(err, "the server did not start: %.900s", text);
}

static bool make_folder(ServerProcess *server, Error *err)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(server->folder, sizeof server->folder, "%s/muster-soak-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!secrets_init() || !mkdtemp(server->folder)) {
        return FAIL(err, "%s: %s", server->folder, strerror(errno));
    }
    set_fresh_secret("MUSTER_KEY");
    set_fresh_secret("MUSTER_ADMIN_TOKEN");
    return true;
}

bool server_start(ServerProcess *server, const char *const *options, uint32_t open_files,
                  Error *err)
{
    if (!server->folder[0] && !make_folder(server, err)) {
        return false;
    }
    char path[sizeof server->folder + sizeof "/log"];
    snprintf(path, sizeof path, "%s/log", server->folder);
    int log = open(path, O_RDWR | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0 || (server->id = fork()) < 0) {
        server->id = 0;
        return FAIL(err, "cannot start the server: %s", strerror(errno));
    }
    if (server->id == 0) {
        become_server(server, options, open_files, log);
    }
    bool started = await_ports(server, log, err);
    close(log);
    return started;
}

void server_add_scenario(const ServerProcess *server, const char *name, const char *text)
{
    char path[sizeof server->folder + 64];
    snprintf(path, sizeof path, "%s/%s", server->folder, name);
    FILE *file = fopen(path, "we");
    for (; file && *text; text++) {
        fputc(*text == '\'' ? '"' : *text, file);
    }
    if (file) {
        fclose(file);
    }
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

int server_ask_match(ServerProcess *server, const char *method, uint32_t match, const char *rest,
                     const char *body)
{
    char path[64];
    snprintf(path, sizeof path, "/v1/matches/m%u%s", match, rest);
    return server_ask(server, method, path, body);
}

int server_create_match(ServerProcess *server, uint32_t match, const char *scenario)
{
    char body[128];
    snprintf(body, sizeof body, "{\"name\": \"m%u\", \"scenario\": \"%s\"}", match, scenario);
    return server_ask(server, "POST", "/v1/matches", body);
}

MusterClient *server_connect(ServerProcess *server, uint32_t match, const char *player, int *status)
{
    char body[128], token[TOKEN_TEXT_SIZE];
    snprintf(body, sizeof body, "{\"player\": \"%s\"}", player);
    *status = server_ask_match(server, "POST", match, "/tokens", body);
    if (*status != 201 || sscanf(server->answer, "{\"token\": \"%767[^\"]", token) != 1) {
        return NULL;
    }
    return muster_connect(&(MusterOptions){.size = sizeof(MusterOptions),
                                           .flags = MUSTER_RAW,
                                           .address = server->address,
                                           .token = token});
}

double server_number(const ServerProcess *server, const char *key)
{
    char start[64];
    snprintf(start, sizeof start, "\"%s\": ", key);
    const char *member = strstr(server->answer, start);
    return member ? strtod(member + strlen(start), NULL) : NAN;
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

bool server_stop(ServerProcess *server)
{
    if (server->id == 0) {
        return false;
    }
    int status = -1;
    kill(server->id, SIGTERM);
    for (int i = 0; waitpid(server->id, &status, WNOHANG) == 0; i++) {
        if (i == PATIENCE_SECONDS * 10) {
            kill(server->id, SIGKILL);
        }
        usleep(100000);
    }
    server->id = 0;
    return status == 0;
}

void server_remove_folder(const ServerProcess *server)
{
    nftw(server->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}
