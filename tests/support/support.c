#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.17g, not %.17g within %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part) == NULL) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

sil_simd next_simd(sil_simd simd) {
    do {
        simd++;
    } while (simd < SIL_SIMD_COUNT && sil_best_simd(simd) != simd);
    return simd;
}

bool flush_to_zero_is_asked_for(void) {
    return getenv("TEST_FLUSH_TO_ZERO") != NULL;
}

void set_flush_to_zero(bool on) {
#if defined(__x86_64__)
    const unsigned results_and_inputs = 0x8040;
    _mm_setcsr((_mm_getcsr() & ~results_and_inputs) | (on ? results_and_inputs : 0));
#elif defined(__aarch64__)
    const uint64_t flush = 1U << 24;
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"((control & ~flush) | (on ? flush : 0)));
#else
    (void)on;
#endif
}

uint64_t random_bits(test_random *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (random->state ^ random->state >> 32) * 0xd6e8feb86659fd93U;
    return mixed ^ mixed >> 32;
}

double random_between(test_random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

int random_int(test_random *random, int low, int high) {
    return low + (int)(random_bits(random) % (uint64_t)((int64_t)high - low + 1));
}

static void *allocate_counted(size_t size, void *user) {
    test_heap *heap = user;
    heap->calls++;
    if ((heap->fail_from != 0 && heap->calls >= heap->fail_from) ||
        heap->calls == heap->fail_only) {
        return NULL;
    }
    heap->live_bytes += size;
    void *memory = malloc(size);
    // Nothing may rely on fresh memory being zero.
    return memory == NULL ? NULL : memset(memory, 0xff, size);
}

static void release_counted(void *memory, size_t size, void *user) {
    test_heap *heap = user;
    heap->live_bytes -= size;
    free(memory);
}

sil_allocator test_allocator(test_heap *heap) {
    return (sil_allocator){allocate_counted, release_counted, heap};
}

static void keep_complaint(const char *message, void *user) {
    test_complaint *complaint = user;
    complaint->count++;
    snprintf(complaint->message, sizeof complaint->message, "%s", message);
}

sil_assert_handler test_assert_handler(test_complaint *complaint) {
    return (sil_assert_handler){keep_complaint, complaint};
}
