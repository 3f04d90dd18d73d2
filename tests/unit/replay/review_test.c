#include "store/review.h"

#include "commands.h"
#include "recording.h"
#include "sim/state.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static char *bytes;
static size_t size;
static Review review;
static Error err;

static void finish(void)
{
    free(bytes);
}

TestSuite(review, .fini = finish);

static void record(uint32_t unrecorded_tick)
{
    bytes = read_whole_file(record_match(unrecorded_tick)->path, &size);
}

static bool review_first(size_t length, bool verify)
{
    FILE *file = fmemopen(bytes, length, "rb");
    bool ok =
        verify ? replay_verify(file, NULL, &review, &err) : replay_describe(file, &review, &err);
    fclose(file);
    return ok;
}

Test(review, a_match_with_commands_and_a_reload_verifies)
{
    record(0);
    for (int verify = 0; verify <= 1; verify++) {
        cr_assert(review_first(size, verify), "%s", err.text);
        cr_assert(!review.differs && review.status == REPLAY_WHOLE, "at tick %u", review.last_tick);
        cr_assert(review.first_tick == 0 && review.last_tick == RECORDED_TICKS);
        cr_assert(review.commands == RUNNER_ORDERS + 1 && review.reloads == 1);
        cr_assert_geq(review.keyframes, 2);
    }
}

Test(review, names_the_first_tick_that_differs)
{
    record(120);
    cr_assert(review_first(size, true), "%s", err.text);
    cr_assert(review.differs);
    cr_assert_eq(review.last_tick, 120);
}

Test(review, a_cut_anywhere_leaves_what_came_before)
{
    record(0);
    uint32_t reached = 0;
    for (size_t length = 1; length < size; length += 97) {
        bool opens = review_first(length, false);
        if (opens ? review.status != REPLAY_CUT || review.last_tick < reached : reached > 0) {
            cr_assert_fail("cut at %zu: %s", length, opens ? "wrong finding" : err.text);
        }
        reached = opens ? review.last_tick : 0;
    }
    cr_assert_gt(reached, RECORDED_TICKS - 5);
    cr_assert(review_first(size - 2000, true) && !review.differs && review.last_tick > RELOAD_TICK);
}

Test(review, zeroes_left_by_a_power_cut_count_as_a_cut)
{
    record(0);
    memset(bytes + size - 1000, 0, 1000);
    cr_assert(review_first(size, true) && review.status == REPLAY_CUT);
}

Test(review, a_changed_bit_is_damage_and_not_a_cut)
{
    record(0);
    for (size_t at = size - 1; at > size - 200; at--) {
        bytes[at] ^= 0x10;
        if (!review_first(size, false) || review.status != REPLAY_DAMAGED) {
            cr_assert_fail("byte %zu of %zu", at, size);
        }
        bytes[at] ^= 0x10;
    }
}

Test(review, a_newer_format_is_refused_as_such)
{
    record(0);
    bytes[8]++;
    cr_assert(!review_first(size, false) && strstr(err.text, "format 2, newer"), "%s", err.text);
}

Test(review, another_revision_can_be_described_but_not_verified)
{
    record(0);
    cr_assert(review_first(size, false));
    review.about.revision = SIM_REVISION + 1;
    ByteWriter start = writer_over(bytes, size);
    replay_write_start(&start, 0, &review.about);

    cr_assert(review_first(size, false) && review.status == REPLAY_WHOLE, "%s", err.text);
    cr_assert(!review_first(size, true) && strstr(err.text, "cannot be verified"), "%s", err.text);
}

/* No two bytes are alike, so a field that is left out or mixed up shows. */
Test(review, every_field_of_a_command_is_stored)
{
    SimCommand command;
    for (size_t i = 0; i < sizeof command; i++) {
        ((uint8_t *)&command)[i] = (uint8_t)(i + 1);
    }
    command.queue = true;
    command.units = (SimUnitId[]){7, 0x7fffffff};
    command.unit_count = 2;
    command.point.x = NAN;
    command.text = "hello";

    ByteWriter out = {0};
    commands_write(&out, &command, 1);
    ByteReader in = reader_over(out.data, out.size);
    CommandList list = {0};
    cr_assert(commands_read(&in, &list) && in.left == 0 && list.commands.count == 1);
    const SimCommand *read = list.commands.items;
    cr_assert_arr_eq(read->units, command.units, 2 * sizeof(SimUnitId));

    cr_assert_str_eq(read->text, "hello");

    /* Only a scenario's own steps have extras. */
    size_t compared = sizeof command.units + sizeof command.text + sizeof(void *);
#define SAME(field)                                                       \
    cr_expect_arr_eq(&read->field, &command.field, sizeof command.field); \
    compared += sizeof command.field
    SAME(kind);
    SAME(team);
    SAME(seat);
    SAME(queue);
    SAME(tag);
    SAME(unit_count);
    SAME(name);
    SAME(target);
    SAME(target_name);
    SAME(point);
    SAME(area);
    SAME(value);
    SAME(type);
    SAME(route);
    SAME(subject_team);
    SAME(subject_seat);
    SAME(against);
    SAME(index);
    SAME(distance);
    cr_assert_eq(sizeof command - compared, 12, "SimCommand has changed: store its new field");
    commands_release(&list);
    writer_free(&out);
}
