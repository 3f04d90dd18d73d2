#include "console.h"

#include "platform/files.h"
#include "web/pages.h"

#include <string.h>

/* They are a few kilobytes, so the loop can wait for the disk. */
static bool read_page_file(const char *path, ByteWriter *out)
{
    uint64_t size = 0;
    platform_file_kind(path, &size);
    FILE *file = platform_open_regular(path);
    uint8_t *space = file ? write_space(out, size) : NULL;
    bool whole = space && fread(space, 1, size, file) == size;
    return file && fclose(file) == 0 && whole;
}

void console_answer(Exchange *exchange, const char *path)
{
    char folder[PAGE_PATH_SIZE];
    page_folder("console", folder);
    PageFile file;
    ByteWriter body = {0};
    if (page_find(folder, path, false, &file) && read_page_file(file.path, &body)) {
        /* The page holds the admin token: it runs no other script, and no site may frame it. */
        http_add_header(exchange, "Content-Security-Policy",
                        "default-src 'self'; frame-ancestors 'none'; form-action 'none'");
        http_answer(exchange, 200, file.type, &body);
        return;
    }
    body.size = 0;
    write_format(&body, "%s", strcmp(path, "/") == 0 ? PAGE_NOT_BUILT : "There is no such file.\n");
    http_answer(exchange, 404, "text/plain; charset=utf-8", &body);
}
