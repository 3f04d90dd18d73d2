/* The file is a signature, the format, one zstd frame of sections, and a checksum of all that. */
#include "store/save.h"

#include "common/sections.h"
#include "platform/files.h"
#include "proto/checksum.h"
#include "sim/state.h"
#include "store/replace.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

/* The first byte is not text, and the last ones show a transfer that changed line endings. */
static const uint8_t signature[] = {0x89, 'M', 'S', 'A', 'V', 'E', '\r', '\n'};

enum {
    HEAD_SIZE = sizeof signature + sizeof(uint32_t) + sizeof(uint32_t),
    COMPRESSION_LEVEL = 1
};

void save_capture(const Scenario *scenario, const SimWorld *world, const void *extra,
                  size_t extra_size, ByteWriter *capture)
{
    capture->size = 0;
    capture->failed = false;

    size_t section = section_begin(capture, "scenario");
    scenario_write_bundle(scenario, capture);
    section_end(capture, section);

    section = section_begin(capture, "state");
    sim_world_save(world, capture);
    section_end(capture, section);

    if (extra_size > 0) {
        section_write(capture, "server", extra, extra_size);
    }
}

bool save_encode(const ByteWriter *capture, ByteWriter *file, Error *err)
{
    size_t room = ZSTD_compressBound(capture->size);
    if (room > SAVE_MAX_BYTES - HEAD_SIZE - sizeof(uint64_t)) {
        return FAIL(err, "a save holds at most %d MiB", SAVE_MAX_BYTES >> 20);
    }
    size_t start = file->size;
    uint8_t *space = capture->failed ? NULL : write_space(file, HEAD_SIZE + room);
    if (!space) {
        return FAIL(err, "out of memory");
    }
    size_t packed =
        ZSTD_compress(space + HEAD_SIZE, room, capture->data, capture->size, COMPRESSION_LEVEL);
    if (ZSTD_isError(packed)) {
        return FAIL(err, "%s", ZSTD_getErrorName(packed));
    }
    ByteWriter head = writer_over(space, HEAD_SIZE);
    write_bytes(&head, signature, sizeof signature);
    write_u32(&head, SAVE_FORMAT);
    write_u32(&head, (uint32_t)packed);
    file->size = start + HEAD_SIZE + packed;
    write_u64(file, checksum(space, HEAD_SIZE + packed));
    return !file->failed || FAIL(err, "out of memory");
}

bool save_write(const ByteWriter *capture, const char *path, Error *err)
{
    bool has_secrets = !section_find(reader_over(capture->data, capture->size), "server").failed;
    ByteWriter file = {0};
    bool ok = save_encode(capture, &file, err) &&
              file_replace(path, file.data, file.size, has_secrets ? 0600 : 0666, err);
    writer_free(&file);
    if (!ok) {
        error_add_context(err, "%s: cannot save", path);
    }
    return ok;
}

bool save_is_in(ByteReader file)
{
    /* Without the line ending, so that a save mangled as text is called damaged. */
    const size_t telling = sizeof signature - 2;
    return file.left >= telling && memcmp(file.data, signature, telling) == 0;
}

/* Finds the compressed part. */
static bool open_envelope(ByteReader file, ByteReader *packed, bool *newer, Error *err)
{
    if (!save_is_in(file)) {
        return FAIL(err, "not a Muster save");
    }
    ByteReader in = file;
    const uint8_t *first = read_bytes(&in, sizeof signature);
    if (first && memcmp(first, signature, sizeof signature) != 0) {
        return FAIL(err, "the save is damaged: it may have been copied as text");
    }
    uint32_t format = read_u32(&in);
    *newer = format > SAVE_FORMAT;
    if (*newer) {
        return FAIL(err, "the save is of format %u, newer than the %d that Muster %s reads", format,
                    SAVE_FORMAT, MUSTER_VERSION);
    }
    size_t size = read_u32(&in);
    *packed = reader_over(read_bytes(&in, size), size);
    uint64_t sum = read_u64(&in);
    if (in.failed) {
        return FAIL(err, "the save is damaged: it is cut short");
    }
    if (sum != checksum(file.data, HEAD_SIZE + size)) {
        return FAIL(err, "the save is damaged: its checksum does not match");
    }
    return in.left == 0 || FAIL(err, "the save is damaged: other data follows it");
}

static bool decompress(ByteReader packed, ByteWriter *sections, Error *err)
{
    /* The values that mean "unknown" and "error" are the largest. */
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.left);
    if (size > SAVE_MAX_BYTES) {
        return FAIL(err, "it does not state a size within %d MiB", SAVE_MAX_BYTES >> 20);
    }
    uint8_t *space = write_space(sections, size);
    if (!space) {
        return FAIL(err, "out of memory");
    }
    return ZSTD_decompress(space, size, packed.data, packed.left) == size ||
           FAIL(err, "it does not decompress");
}

static bool read_sections(ByteReader sections, Save *save, Error *err)
{
    ByteReader bundle = section_find(sections, "scenario");
    ByteReader state = section_find(sections, "state");
    ByteReader extra = section_find(sections, "server");
    if (!sections_are_whole(sections) || bundle.failed || state.failed) {
        return FAIL(err, "a section is damaged or missing");
    }
    save->scenario = scenario_read_bundle(&bundle, err);
    if (!save->scenario) {
        return false;
    }
    save->world = sim_world_load(scenario_defs(save->scenario), &state, err);
    if (extra.left > 0) {
        write_bytes(&save->extra, extra.data, extra.left);
    }
    return save->world && (!save->extra.failed || FAIL(err, "out of memory"));
}

bool save_decode(ByteReader file, Save *save, Error *err)
{
    *save = (Save){0};
    ByteReader packed;
    if (!open_envelope(file, &packed, &save->unreadable, err)) {
        return false;
    }
    ByteWriter sections = {0};
    errno = 0; /* any of the libraries below may fail for want of memory, in words of its own */
    bool unpacked = decompress(packed, &sections, err);
    ByteReader all = reader_over(sections.data, sections.size);
    bool ok = unpacked && read_sections(all, save, err);
    if (!ok) {
        bool starved = errno == ENOMEM || sections.failed;
        /* A later release may keep the format, and still save a key or a kind that is new. */
        bool newer = unpacked && sim_saved_revision(section_find(all, "state")) > SIM_REVISION;
        error_add_context(err, starved ? "there is not enough memory to load the save"
                               : newer ? "the save is from a newer release"
                                       : "the save cannot be used");
        save_free(save);
        save->unreadable = starved || newer;
    }
    writer_free(&sections);
    return ok;
}

bool save_is_at(const char *path)
{
    /* Looking into a pipe would take bytes from whoever reads it next. */
    FILE *file =
        platform_file_kind(path, NULL) == FILE_KIND_REGULAR ? platform_open_regular(path) : NULL;
    if (!file) {
        return false;
    }
    uint8_t first[sizeof signature];
    size_t size = fread(first, 1, sizeof first, file);
    fclose(file);
    return save_is_in(reader_over(first, size));
}

static bool read_file(const char *path, ByteWriter *bytes, Error *err)
{
    uint64_t size = 0;
    FileKind kind = platform_file_kind(path, &size);
    if (kind != FILE_KIND_REGULAR) {
        return FAIL(err, "%s", kind == FILE_KIND_MISSING ? strerror(errno) : "not a file");
    }
    if (size > SAVE_MAX_BYTES) {
        return FAIL(err, "a save holds at most %d MiB", SAVE_MAX_BYTES >> 20);
    }
    FILE *file = platform_open_regular(path);
    if (!file) {
        return FAIL(err, "%s", strerror(errno));
    }
    uint8_t *space = write_space(bytes, (size_t)size);
    bytes->size = space ? fread(space, 1, bytes->size, file) : 0;
    bool ok = (space && !ferror(file)) || FAIL(err, "%s", strerror(errno));
    fclose(file);
    return ok;
}

bool save_read(const char *path, Save *save, Error *err)
{
    *save = (Save){0};
    ByteWriter file = {0};
    save->unreadable = !read_file(path, &file, err);
    bool ok = !save->unreadable && save_decode(reader_over(file.data, file.size), save, err);
    writer_free(&file);
    if (!ok) {
        error_add_context(err, "%s", path);
    }
    return ok;
}

void save_free(Save *save)
{
    sim_world_destroy(save->world);
    scenario_free(save->scenario);
    writer_free(&save->extra);
    *save = (Save){0};
}
