#include "support/support.h"

#include "core/error.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void memory_is_aligned_and_given_back(NO_STATE) {
    test_heap heap = {0};
    sil_host host = sil_default_host();
    host.allocator = test_allocator(&heap);
    for (size_t count = 0; count < 200; count++) {
        char *memory = sil_allocate(&host, count, 3);
        assert_int_equal((uintptr_t)memory % 64, 0);
        memset(memory, 0, count * 3);
        sil_release(&host, memory);
    }
    assert_int_equal(heap.live_bytes, 0);
    assert_null(sil_allocate(&host, SIZE_MAX / 2, 4));
    assert_int_equal(heap.calls, 200);
}

static void numbers_are_written_short(NO_STATE) {
    assert_string_equal(sil_float_text(0.1F).text, "0.1");
    assert_string_equal(sil_float_text(-100).text, "-100");
    assert_string_equal(sil_float_text(1e12F).text, "1e+12");
    assert_string_equal(sil_double_text(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(sil_double_text(4294967295.0).text, "4294967295");
    // With fewer digits it would round up, to a number that no float holds.
    assert_string_equal(sil_float_text(FLT_MAX).text, "3.402823466e+38");
    assert_string_equal(sil_double_text(NAN).text, "NaN");
    assert_string_equal(sil_double_text(-INFINITY).text, "-infinity");
}

static void a_prefix_goes_before_the_cause(NO_STATE) {
    sil_error error;
    sil_set_error(&error, "is %d", 3);
    sil_prefix_error(&error, "%s: ", "file");
    assert_string_equal(error.message, "file: is 3");
}

static void the_cap_limits_the_instruction_set(NO_STATE) {
    for (sil_simd cap = 0; cap < SIL_SIMD_COUNT; cap++) {
        assert_true(sil_best_simd(cap) <= cap);
    }
    assert_string_equal(sil_simd_name(SIL_SIMD_COUNT), "unknown");
#if defined(__x86_64__)
    assert_string_equal(sil_simd_name(sil_best_simd(SIL_SIMD_SSE2)), "sse2");
#endif
}

static void a_host_without_an_allocator_is_reported(NO_STATE) {
    test_complaint complaint = {0};
    const sil_system_def def = {.host.assert_handler = test_assert_handler(&complaint)};
    assert_null(sil_create_system(&def));
    assert_contains(complaint.message, "sil_default_host");
}

static void a_host_without_a_whole_allocator_is_told_so(NO_STATE) {
    test_complaint complaint = {0};
    sil_host host = sil_default_host();
    host.assert_handler = test_assert_handler(&complaint);
    host.allocator.release = NULL;
    assert_null(sil_allocate(&host, 1, 1));
    host.allocator.allocate = NULL;
    assert_null(sil_allocate(&host, 1, 1));
    assert_int_equal(complaint.count, 2);
    assert_contains(complaint.message, "no allocator");
}

static void a_long_path_does_not_hide_the_cause(NO_STATE) {
    static char path[4096];
    memset(path, 'x', sizeof path - 1);
    sil_error error;
    sil_set_error(&error, "%s: no such file", path);
    sil_prefix_error(&error, "scene %s: ", path);
    assert_memory_equal(error.message, "scene xxx", strlen("scene xxx"));
    assert_contains(error.message, "x...x");
    assert_contains(error.message, "xxx: no such file");
}

TEST_MAIN(TEST(a_long_path_does_not_hide_the_cause), TEST(a_host_without_an_allocator_is_reported),
          TEST(memory_is_aligned_and_given_back), TEST(numbers_are_written_short),
          TEST(a_prefix_goes_before_the_cause), TEST(the_cap_limits_the_instruction_set),
          TEST(a_host_without_a_whole_allocator_is_told_so))
