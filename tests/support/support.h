// What the C tests share.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/host.h"
#include "sillage/sillage.h"

// Defines main() over the listed test functions.
#define TEST(name) cmocka_unit_test(name)
#define TEST_MAIN(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        set_flush_to_zero(flush_to_zero_is_asked_for());                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

// The parameter list of a test.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define NO_STATE void **state __attribute__((unused))

// Fails on NaN too.
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// Runs the next statement for each instruction set that this machine has, plain C first.
#define FOR_EACH_SIMD(simd)                                                                        \
    for (sil_simd simd = SIL_SIMD_SCALAR; (simd) < SIL_SIMD_COUNT; (simd) = next_simd(simd))

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
sil_simd next_simd(sil_simd simd);

bool flush_to_zero_is_asked_for(void);
void set_flush_to_zero(bool on);

// Seeded numbers for property tests.
typedef struct test_random {
    uint64_t state;
} test_random;

uint64_t random_bits(test_random *random);
double random_between(test_random *random, double low, double high);
// From low to high, both included.
int random_int(test_random *random, int low, int high);

// Counts what goes through an allocator, and fails every call from number `fail_from` on.
typedef struct test_heap {
    size_t calls, live_bytes;
    size_t fail_from; // Counted from 1; 0 is never.
    size_t fail_only; // Likewise, for one call alone.
} test_heap;

sil_allocator test_allocator(test_heap *heap);

// What an assert handler was told.
typedef struct test_complaint {
    int count;
    char message[SIL_ERROR_CAPACITY]; // The last.
} test_complaint;

sil_assert_handler test_assert_handler(test_complaint *complaint);

#endif
