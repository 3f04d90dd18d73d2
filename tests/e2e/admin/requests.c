#include "requests.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static int current_port;

Process *use_server(Process *server)
{
    process_await_port(server);
    current_port = (int)strtol(process_await(server, "admin port at http://127.0.0.1:"), NULL, 10);
    return server;
}

HttpAnswer ask_as(const char *authorization, const char *method, const char *path, const char *body)
{
    char url[512], header[512], data[512];
    snprintf(url, sizeof url, "http://127.0.0.1:%d%s", current_port, path);
    snprintf(header, sizeof header, "Authorization: %s", authorization);
    snprintf(data, sizeof data, "@%s", json_file("body", body ? body : ""));
    Process *curl = PROCESS_RUN("curl", "-q", "-sS", "--noproxy", "*", "--path-as-is", "-w",
                                "%{stderr}%{http_code}", "-X", method, "-H", header, url,
                                body ? "--data-binary" : NULL, data);
    cr_assert_eq(process_status(curl), 0, "%s %s: %s", method, path, process_stderr(curl));
    return (HttpAnswer){(int)strtol(process_stderr(curl), NULL, 10), process_stdout(curl)};
}

HttpAnswer ask(const char *method, const char *path, const char *body)
{
    return ask_as("Bearer " TOKEN, method, path, body);
}

void expect_answer(HttpAnswer answer, int status, const char *part)
{
    cr_expect(answer.status == status && strstr(answer.body, part),
              "wanted %d with \"%s\", got %d: %s", status, part, answer.status, answer.body);
}

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int send_raw(const char *text)
{
    struct sockaddr_in address = loopback(current_port);
    int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60},
               sizeof(struct timeval));
    cr_assert_eq(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    send(client, text, strlen(text), MSG_NOSIGNAL);
    return client;
}

const char *read_to_end(int socket)
{
    static char text[1 << 20];
    size_t size = 0;
    ssize_t got;
    while ((got = recv(socket, text + size, sizeof text - 1 - size, 0)) > 0) {
        size += got;
    }
    cr_assert(got == 0 || errno == ECONNRESET, "the server never hung up: %s", strerror(errno));
    close(socket);
    text[size] = '\0';
    return text;
}

HttpAnswer probe(const char *path)
{
    char request[256];
    snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", path);
    const char *text = read_to_end(send_raw(request)), *gap = strstr(text, "\r\n\r\n");
    cr_assert_not_null(gap, "%s: %s", path, text);
    return (HttpAnswer){(int)strtol(text + strlen("HTTP/1.1"), NULL, 10), gap + 4};
}

double metric(const char *name)
{
    char start[256];
    snprintf(start, sizeof start, "\n%s ", name);
    const char *text = probe("/metrics").body, *line = strstr(text, start);
    cr_assert_not_null(line, "no %s in: %s", name, text);
    return strtod(line + strlen(start), NULL);
}

int bind_free_port(int *port)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int bound = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    cr_assert_eq(bind(bound, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(getsockname(bound, (struct sockaddr *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return bound;
}

const char *blocking_trace(int *reader)
{
    const char *path = temp_path("trace");
    cr_assert_eq(mkfifo(path, 0600), 0);
    *reader = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    cr_assert_geq(*reader, 0);
    return path;
}

void unblock_trace(int reader)
{
    char spare[4096];
    while (read(reader, spare, sizeof spare) > 0) {
    }
}
