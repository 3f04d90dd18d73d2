/*
 * The part of Criterion's interface that the unit and scenario tests use, so that they also run as
 * Windows programs. Criterion itself needs five more libraries to be cross-built.
 */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct TestCase {
    const char *suite, *name; /* no name for a suite's own settings */
    void (*run)(void);
    void (*init)(void), (*fini)(void);
    double timeout; /* left to CTest */
    struct TestCase *next;
} TestCase;

void test_register(TestCase *test);
void test_fail(const char *file, int line, const char *check, const char *format, ...);
_Noreturn void test_stop(void);
_Noreturn void cr_skip_test(const char *format, ...);

#define TEST_REGISTER(id, ...)                                   \
    __attribute__((constructor)) static void register_##id(void) \
    {                                                            \
        static TestCase test = {__VA_ARGS__};                    \
        test_register(&test);                                    \
    }

#define TestSuite(group, ...) TEST_REGISTER(group, .suite = #group, __VA_ARGS__)
#define Test(group, title, ...)                                                             \
    static void group##_##title(void);                                                      \
    TEST_REGISTER(group##_##title, .suite = #group, .name = #title, .run = group##_##title, \
                  __VA_ARGS__)                                                              \
    static void group##_##title(void)

#define cr_log_info(...) printf(__VA_ARGS__)
#define cr_expect(holds, ...) \
    ((holds) ? (void)0 : test_fail(__FILE__, __LINE__, #holds, "" __VA_ARGS__))
#define cr_assert(holds, ...) \
    ((holds) ? (void)0 : (test_fail(__FILE__, __LINE__, #holds, "" __VA_ARGS__), test_stop()))

#define cr_assert_fail(...) cr_assert(false, __VA_ARGS__)
#define cr_assert_not(a, ...) cr_assert(!(a), __VA_ARGS__)
#define cr_assert_null(a, ...) cr_assert((a) == NULL, __VA_ARGS__)
#define cr_assert_not_null(a, ...) cr_assert((a) != NULL, __VA_ARGS__)
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b), __VA_ARGS__)
#define cr_assert_neq(a, b, ...) cr_assert((a) != (b), __VA_ARGS__)
#define cr_assert_lt(a, b, ...) cr_assert((a) < (b), __VA_ARGS__)
#define cr_assert_leq(a, b, ...) cr_assert((a) <= (b), __VA_ARGS__)
#define cr_assert_gt(a, b, ...) cr_assert((a) > (b), __VA_ARGS__)
#define cr_assert_geq(a, b, ...) cr_assert((a) >= (b), __VA_ARGS__)
#define cr_assert_str_eq(a, b, ...) cr_assert(strcmp(a, b) == 0, __VA_ARGS__)
#define cr_assert_str_neq(a, b, ...) cr_assert(strcmp(a, b) != 0, __VA_ARGS__)
#define cr_assert_str_empty(a, ...) cr_assert(!*(a), __VA_ARGS__)
#define cr_assert_arr_eq(a, b, size, ...) cr_assert(memcmp(a, b, size) == 0, __VA_ARGS__)
#define cr_assert_float_eq(a, b, gap, ...) cr_assert(fabs((double)(a) - (b)) <= (gap), __VA_ARGS__)

#define cr_expect_fail(...) cr_expect(false, __VA_ARGS__)
#define cr_expect_not(a, ...) cr_expect(!(a), __VA_ARGS__)
#define cr_expect_null(a, ...) cr_expect((a) == NULL, __VA_ARGS__)
#define cr_expect_not_null(a, ...) cr_expect((a) != NULL, __VA_ARGS__)
#define cr_expect_eq(a, b, ...) cr_expect((a) == (b), __VA_ARGS__)
#define cr_expect_neq(a, b, ...) cr_expect((a) != (b), __VA_ARGS__)
#define cr_expect_lt(a, b, ...) cr_expect((a) < (b), __VA_ARGS__)
#define cr_expect_leq(a, b, ...) cr_expect((a) <= (b), __VA_ARGS__)
#define cr_expect_gt(a, b, ...) cr_expect((a) > (b), __VA_ARGS__)
#define cr_expect_geq(a, b, ...) cr_expect((a) >= (b), __VA_ARGS__)
#define cr_expect_str_eq(a, b, ...) cr_expect(strcmp(a, b) == 0, __VA_ARGS__)
#define cr_expect_str_neq(a, b, ...) cr_expect(strcmp(a, b) != 0, __VA_ARGS__)
#define cr_expect_str_empty(a, ...) cr_expect(!*(a), __VA_ARGS__)
#define cr_expect_arr_eq(a, b, size, ...) cr_expect(memcmp(a, b, size) == 0, __VA_ARGS__)
#define cr_expect_float_eq(a, b, gap, ...) cr_expect(fabs((double)(a) - (b)) <= (gap), __VA_ARGS__)

/* What the tests take from glibc. */
char *stpcpy(char *to, const char *text);
char *strndup(const char *text, size_t most);
void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
char *mkdtemp(char *pattern);
FILE *fmemopen(void *bytes, size_t size, const char *mode); /* only for reading */
