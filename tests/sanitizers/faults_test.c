/* Tests whose assertions hold, so that only a sanitizer can fail them. */
#include <criterion/criterion.h>

#include <limits.h>
#include <stdlib.h>

enum {
    BLOCKS = 100 /* a stale pointer on the stack can hide one leak, but not all of these */
};

static void *volatile block;

static void allocate_blocks(bool release)
{
    for (int i = 0; i < BLOCKS; i++) {
        block = malloc(64);
        cr_assert_not_null(block);
        if (release) {
            free(block);
        }
    }
}

Test(faults, none)
{
    allocate_blocks(true);
}

Test(faults, leak)
{
    allocate_blocks(false);
}

Test(faults, overflow)
{
    volatile int most = INT_MAX;
    volatile int sum = most + 1;
    cr_assert_neq(sum, 0);
}
