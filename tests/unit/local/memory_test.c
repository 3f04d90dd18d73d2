/* Under the sanitizers, these also show that nothing is left behind or freed twice. */
#include "game.h"

#include <criterion/criterion.h>
#include <string.h>

static long allocations_left = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizer choose these names */
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
const char *__lsan_default_suppressions(void);

void *__wrap_calloc(size_t count, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_realloc(block, size);
}

/* cJSON's tree is lost if loading is cut short, as its allocator is the whole process's. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libcjson";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void play(MusterClient *client)
{
    MusterSave save = {.size = sizeof save};
    MusterUnit units[3];
    muster_local_step(client, 0);
    for (uint32_t i = muster_units(client, units, 3, sizeof *units); i-- > 0;) {
        order_move(client, units[i].id, 60, 3);
    }
    muster_local_step(client, 20);
    muster_local_save(client, &save);
    muster_local_step(client, 20);
}

Test(memory, any_allocation_may_fail)
{
    uint32_t closed = 0, survived = 0;
    for (long allowed = 0; allocations_left < 0; allowed++) {
        allocations_left = allowed;
        MusterClient *client = open_text(DUEL, (MusterOptions){0});
        if (!client) {
            continue;
        }
        play(client);
        MusterStatus status = status_of(client);
        if (status.state == MUSTER_CLOSED) {
            cr_assert(strstr(status.reason_text, "memory"), "%ld: %s", allowed, status.reason_text);
            closed++;
        } else {
            cr_assert_eq(match_of(client).tick, 40);
            survived += allocations_left < 0;
        }
        muster_close(client);
    }
    cr_assert_gt(closed, 100);
    cr_assert_gt(survived, 0, "a save that fails should leave the match running");
}
