/* Runs each test in a process of its own, as Criterion does: `PROGRAM SUITE NAME` runs one. */
#include <criterion/criterion.h>
#include <process.h>
#include <stdarg.h>

enum {
    EXIT_SKIPPED = 77
};

static TestCase *tests;
static bool failed;

void test_register(TestCase *test)
{
    test->next = tests;
    tests = test;
}

void test_fail(const char *file, int line, const char *check, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s:%d: failed: %s: ", file, line, check);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    failed = true;
}

void test_stop(void)
{
    exit(EXIT_FAILURE);
}

void cr_skip_test(const char *format, ...)
{
    (void)format;
    exit(failed ? EXIT_FAILURE : EXIT_SKIPPED);
}

static const TestCase *find(const char *suite, const char *name)
{
    const TestCase *test = tests;
    while (test && (strcmp(test->suite, suite) != 0 ||
                    (name && test->name ? strcmp(test->name, name) != 0 : name != test->name))) {
        test = test->next;
    }
    return test;
}

static int run_one(const char *suite_name, const char *name)
{
    const TestCase *test = find(suite_name, name), *found = find(suite_name, NULL);
    cr_assert_not_null(test);
    const TestCase suite = found ? *found : (TestCase){0};
    void (*const steps[])(void) = {suite.init, test->init, test->run, test->fini, suite.fini};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        if (steps[i]) {
            steps[i]();
        }
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        return run_one(argv[1], argv[2]);
    }
    int count = 0, failures = 0, skipped = 0;
    for (const TestCase *test = tests; test; test = test->next) {
        if (!test->name) {
            continue;
        }
        intptr_t status = _spawnl(_P_WAIT, _pgmptr, "test", test->suite, test->name, NULL);
        count++;
        skipped += status == EXIT_SKIPPED;
        if (status != EXIT_SUCCESS && status != EXIT_SKIPPED) {
            fprintf(stderr, "[FAIL] %s::%s: status %#x\n", test->suite, test->name, (int)status);
            failures++;
        }
    }
    printf("Tested: %d | Failing: %d | Skipped: %d\n", count, failures, skipped);
    return failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
