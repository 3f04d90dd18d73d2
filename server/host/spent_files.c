/*
 * A match's save holds its spent tokens. When that is removed they go to a file of their own, which
 * is named after the time when the last of them expires. It is a list of u64 expiry and nonce.
 */
#include "internal.h"

#include "platform/files.h"
#include "store/replace.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>

#define SPENT_SUFFIX ".spent"

enum {
    RECORD_SIZE = sizeof(uint64_t) + TOKEN_NONCE_SIZE
};

typedef struct SpentReading {
    Host *host;
    Error *err;
    bool failed;
} SpentReading;

void spent_file_compose(const HostedMatch *hosted, ByteWriter *out)
{
    const SpentTokens *spent = &hosted->host->spent;
    for (uint32_t i = 0; i < spent->count; i++) {
        if (strcmp(spent->items[i].match, hosted->name) == 0) {
            write_u64(out, spent->items[i].expires);
            write_bytes(out, spent->items[i].nonce, TOKEN_NONCE_SIZE);
        }
    }
}

static void remove_if_expired(void *folder, const char *file)
{
    uint64_t expires = strtoull(file, NULL, 10);
    if (expires > 0 && expires + TOKEN_CLOCK_SKEW_SECONDS < (uint64_t)time(NULL)) {
        ByteWriter path = {0};
        write_format(&path, "%s/%s", (const char *)folder, file);
        file_remove((char *)path.data);
        writer_free(&path);
    }
}

bool spent_file_write(const Host *host, const ByteWriter *content, Error *err)
{
    if (content->size == 0) {
        return true;
    }
    const char *folder = host->config.state_folder;
    state_folder_list(host, SPENT_SUFFIX, remove_if_expired, (void *)folder, err);
    uint64_t last = 0, random;
    for (ByteReader in = reader_over(content->data, content->size); in.left > 0;
         read_bytes(&in, TOKEN_NONCE_SIZE)) {
        uint64_t expires = read_u64(&in);
        last = expires > last ? expires : last;
    }
    secrets_random(&random, sizeof random);
    ByteWriter path = {0};
    write_format(&path, "%s/%" PRIu64 "-%016" PRIx64 SPENT_SUFFIX, folder, last, random);
    bool written = file_replace((char *)path.data, content->data, content->size, 0600, err);
    if (!written) {
        error_add_context(err, "%s", (char *)path.data);
    }
    writer_free(&path);
    return written;
}

static void read_file(void *context, const char *name)
{
    SpentReading *reading = context;
    ByteWriter path = {0};
    write_format(&path, "%s/%s", reading->host->config.state_folder, name);
    FILE *file = platform_open_regular((char *)path.data);
    for (uint8_t record[RECORD_SIZE]; file && fread(record, sizeof record, 1, file) == 1;) {
        ByteReader in = reader_over(record, sizeof record);
        SpentToken token = {.expires = read_u64(&in)};
        memcpy(token.nonce, in.data, TOKEN_NONCE_SIZE);
        ARRAY_PUSH(&reading->host->spent, token);
    }
    if (!file || ferror(file)) {
        reading->failed = true;
        error_set(reading->err, "%s: %s", (char *)path.data, strerror(errno));
    }
    if (file) {
        fclose(file);
    }
    writer_free(&path);
}

bool spent_files_read(Host *host, Error *err)
{
    SpentReading reading = {.host = host, .err = err};
    return !host->config.state_folder ||
           (state_folder_list(host, SPENT_SUFFIX, read_file, &reading, err) && !reading.failed);
}
