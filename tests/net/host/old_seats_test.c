/*
 * Every release must resume the seats of format 1. outpost.seats is the `server` section of a save
 * of outpost.json in which "ana" had joined with a token. outpost.ticket is her secret and ticket.
 */
#include "fixture.h"
#include "internal.h"
#include "link_internal.h"
#include "store/save.h"
#include "support/files.h"

#include <string.h>

#define FIXTURES MUSTER_SOURCE_DIR "/tests/unit/fixtures/"

HOST_SUITE(old_seats);

static void write_save_with_old_seats(const char *path)
{
    size_t size;
    char *seats = read_whole_file(FIXTURES "outpost.seats", &size);
    Save save;
    Error err;
    ByteWriter capture = {0};
    cr_assert(save_read(FIXTURES "outpost.save", &save, &err), "%s", err.text);
    save_capture(save.scenario, save.world, seats, size, &capture);
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    writer_free(&capture);
    save_free(&save);
    free(seats);
}

static Grant old_ticket(void)
{
    size_t size;
    char *bytes = read_whole_file(FIXTURES "outpost.ticket", &size);
    Grant grant = {.credential = {.kind = CREDENTIAL_TICKET, .size = size - SECRET_SIZE},
                   .sealed = true};
    memcpy(grant.secret, bytes, SECRET_SIZE);
    memcpy(grant.credential.bytes, bytes + SECRET_SIZE, grant.credential.size);
    free(bytes);
    return grant;
}

Test(old_seats, a_ticket_of_format_1_retakes_its_seat)
{
    fixture.config.state_folder = temp_path("state");
    fixture.config.keys = key_ring("1");
    write_save_with_old_seats(temp_file("state/m.save", ""));
    cr_assert(host_resume(host(), &(Error){0}));
    run_ms(10);
    cr_assert_eq(host_counters(host()).away, 1);
    cr_expect_str_eq(host_player_at(host(), 0, 0).name, "ana");
    cr_expect_str_eq(host_player_at(host(), 0, 0).team, "blue");

    Client *ana = dial((LinkConfig){.match = "m"});
    ana->link->grant = old_ticket();
    run_ms(500);
    cr_assert_eq(ana->status->state, LINK_JOINED, "%s", ana->status->text);
    cr_expect(ana->status->sealed && ana->team == 0 && ana->seat == 1);
    cr_expect_eq(host_counters(host()).rejoins, 1);
}

Test(old_seats, the_settings_and_spent_tokens_of_format_1_are_read)
{
    size_t size;
    char *seats = read_whole_file(FIXTURES "outpost.seats", &size);
    SavedSessions saved;
    Error err;
    cr_assert(saved_sessions_read(reader_over(seats, size), &saved, &err), "%s", err.text);
    cr_expect(saved.standing && !saved.options.debug);
    cr_assert_eq(saved.spent.count, 1);
    cr_expect_eq(saved.spent.items[0].expires, 1798176599);
    saved_sessions_free(&saved);
    free(seats);
}
