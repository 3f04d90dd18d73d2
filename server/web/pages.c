#include "web/pages.h"

#include "common/integer.h"
#include "platform/files.h"

#include <string.h>
#include <uv.h>

void page_folder(const char *name, char out[PAGE_PATH_SIZE])
{
    size_t size = PAGE_PATH_SIZE;
    size_t length = uv_exepath(out, &size) == 0 ? platform_folder_length(out) : 0;
    snprintf(out + length, PAGE_PATH_SIZE - length, "%s", name);
    if (platform_file_kind(out, NULL) != FILE_KIND_FOLDER) {
        snprintf(out + length, PAGE_PATH_SIZE - length, MUSTER_BIN_TO_DATA "/muster/%s", name);
    }
}

static const char *type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".webp", "image/webp"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcmp(extension, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static bool exists(PageFile *file, const char *folder, const char *request, const char *index,
                   const char *suffix)
{
    int length = snprintf(file->path, PAGE_PATH_SIZE, "%s%s%s%s", folder, request, index, suffix);
    return length < PAGE_PATH_SIZE && platform_file_kind(file->path, NULL) == FILE_KIND_REGULAR;
}

bool page_find(const char *folder, const char *request, bool gzip, PageFile *file)
{
    /* On Windows a backslash separates names, and a colon names a drive or a stream. */
    if (request[0] != '/' || strstr(request, "/.") || strpbrk(request, "\\:")) {
        return false;
    }
    const char *index = request[strlen(request) - 1] == '/' ? "index.html" : "";
    file->type = type_of(*index ? index : request);
    /* The page's build names the files there after their content. */
    file->cache_control = strstr(request, "/immutable/") ? "max-age=31536000" : "no-cache";
    file->gzipped = gzip && exists(file, folder, request, index, ".gz");
    return file->gzipped || exists(file, folder, request, index, "");
}
