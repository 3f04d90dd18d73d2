#include "responses.h"

#include "web/pages.h"

#include <string.h>

enum {
    HEADERS_BYTES = 1024
};

int respond_with_text(struct lws *socket, unsigned status, const char *text)
{
    char buffer[LWS_PRE + HEADERS_BYTES], *start = buffer + LWS_PRE;
    bool is_head = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    int size = lws_snprintf(start, HEADERS_BYTES,
                            "HTTP/1.1 %u \r\ncontent-type: text/plain; charset=utf-8\r\n"
                            "content-length: %u\r\nconnection: close\r\n\r\n%s",
                            status, (unsigned)strlen(text), is_head ? "" : text);
    lws_write(socket, (uint8_t *)start, size, LWS_WRITE_HTTP);
    return -1;
}

static bool accepts_gzip(struct lws *socket)
{
    char accepted[256];
    return lws_hdr_copy(socket, accepted, sizeof accepted, WSI_TOKEN_HTTP_ACCEPT_ENCODING) > 0 &&
           strstr(accepted, "gzip");
}

int respond_with_file(struct lws *socket, const char *folder, const char *path,
                      const char *missing_index)
{
    if (lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) == 0 &&
        lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) == 0) {
        return respond_with_text(socket, 405, "This port takes only GET and HEAD.\n");
    }
    PageFile file;
    if (!page_find(folder, path, accepts_gzip(socket), &file)) {
        return respond_with_text(
            socket, 404, strcmp(path, "/") == 0 ? missing_index : "There is no such file.\n");
    }
    char headers[HEADERS_BYTES];
    int size = snprintf(headers, sizeof headers,
                        "cache-control: %s\r\nvary: accept-encoding\r\n"
                        "x-content-type-options: nosniff\r\n%s",
                        file.cache_control, file.gzipped ? "content-encoding: gzip\r\n" : "");
    int status = lws_serve_http_file(socket, file.path, file.type, headers, size);
    return status < 0 || (status > 0 && lws_http_transaction_completed(socket)) ? -1 : 0;
}
