#include "saved_scene.h"

#include "common/sections.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TestSuite(save, .init = start, .fini = finish);

static void assert_refused(size_t size, const char *reason)
{
    if (save_decode(reader_over(file.data, size), &save, &err) || !strstr(err.text, reason)) {
        cr_assert_fail("expected \"%s\", got \"%s\"", reason, err.text);
    }
}

Test(save, carries_the_servers_section)
{
    const char *path = temp_path("match.save");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    capture_with("tickets");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    cr_assert(save_is_at(path));
    assert_holds_the_scene(path);
    cr_assert(save.extra.size == 7 && memcmp(save.extra.data, "tickets", 7) == 0);
}

Test(save, any_changed_bit_is_refused)
{
    for (size_t at = 0; at < file.size; at++) {
        uint8_t bit = (uint8_t)(1 << at % 8);
        file.data[at] ^= bit;
        assert_refused(file.size, at < 6    ? "not a Muster save"
                                  : at < 12 ? "the save is"
                                            : "damaged");
        file.data[at] ^= bit;
    }
    cr_assert(save_decode(reader_over(file.data, file.size), &save, &err));
}

Test(save, any_cut_is_refused)
{
    for (size_t size = 0; size < file.size; size++) {
        assert_refused(size, size < 6 ? "not a Muster save" : "cut short");
    }
}

Test(save, a_newer_format_is_refused_as_such)
{
    file.data[8] = SAVE_FORMAT + 1;
    assert_refused(file.size, "format 2, newer than the 1");
}

/* A server sets a damaged save aside, but leaves an unreadable one alone. */
Test(save, what_a_later_revision_saved_is_unreadable_and_not_damaged)
{
    ByteReader state = section_find(reader_over(capture.data, capture.size), "state");
    *(uint8_t *)section_find(state, "cells").data = UINT8_MAX;
    for (int later = 0; later <= 1; later++) {
        *(uint8_t *)section_find(state, "caches").data = SIM_REVISION + later;
        file.size = 0;
        cr_assert(save_encode(&capture, &file, &err));
        assert_refused(file.size,
                       later ? "from a newer release: cell 0" : "cannot be used: cell 0");
        cr_expect_eq(save.unreadable, later);
    }
}

Test(save, an_error_names_the_file)
{
    cr_assert(!save_read(temp_file("notes.txt", "hello"), &save, &err));
    cr_assert(strstr(err.text, "notes.txt: not a Muster save"), "%s", err.text);
    cr_assert(!save_write(&capture, MUSTER_SOURCE_DIR "/LICENSE/match.save", &err));
    cr_assert(strstr(err.text, "match.save: cannot save: No"), "%s", err.text);
}

Test(save, a_draft_left_by_a_crash_is_used_again)
{
    char *junk = memset(calloc(100001, 1), 'x', 100000);
    const char *draft = temp_file("match.save.tmp", junk);
    free(junk);
    cr_assert(save_write(&capture, temp_path("match.save"), &err), "%s", err.text);
    assert_holds_the_scene(temp_path("match.save"));
    cr_assert_neq(access(draft, F_OK), 0);
}

static void *write_repeatedly(void *path)
{
    Error failure;
    for (int round = 0; round < 30; round++) {
        if (!save_write(&capture, path, &failure)) {
            return path;
        }
    }
    return NULL;
}

Test(save, two_writers_and_a_reader_of_one_file_all_succeed)
{
    const char *path = temp_path("一局 é.save");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    pthread_t writers[2];
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(pthread_create(&writers[i], NULL, write_repeatedly, (void *)path), 0);
    }
    for (int look = 0; look < 20; look++) {
        assert_holds_the_scene(path);
    }
    for (int i = 0; i < 2; i++) {
        void *failure;
        cr_expect(pthread_join(writers[i], &failure) == 0 && !failure);
    }
}
