// The stack that the manual asks for is enough: each run has no more, with a guard page below it.
#include "support/worlds.h"

#include <pthread.h>

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier)
#endif

// A sanitizer makes every frame larger, and so does a build that is not optimised.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer) || !defined(__OPTIMIZE__)
enum { KILOBYTE = 16384 };
#else
enum { KILOBYTE = 1024 };
#endif

static void count_event(const sil_event *event, void *count) {
    *(int *)count += event->emitter >= 0;
}

static void *update_and_draw(void *system) {
    static sil_quads quads;
    static int count;
    sil_update_with_events(system, sil_get_clock_time(system, 1), ORIGIN, count_event, &count);
    for (int i = 0; i < sil_get_block_count(system); i++) {
        count += sil_build_quads(system, i, 0.5F, sil_default_view(), &quads);
    }
    return &count;
}

static int run_with_stack(sil_system *system, size_t kilobytes) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *count = NULL;
    assert_true(pthread_attr_init(&attributes) == 0 &&
                pthread_attr_setstacksize(&attributes, kilobytes * KILOBYTE) == 0 &&
                pthread_attr_setguardsize(&attributes, 1 << 20) == 0 &&
                pthread_create(&thread, &attributes, update_and_draw, system) == 0 &&
                pthread_join(thread, &count) == 0 && pthread_attr_destroy(&attributes) == 0);
    return count != NULL ? *(int *)count : 0;
}

static void plain_effects_need_128_kilobytes_and_those_in_a_world_256(NO_STATE) {
    const sil_host host = sil_default_host();
    int count = 0;
    FOR_EACH_SEED(seed, 60) {
        sil_system *plain = start_voyage(random_voyage(seed));
        run_with_stack(plain, 128);
        sil_destroy_system(plain);
        playing run = start_playing(random_game(seed, false), &host, 2);
        count = run_with_stack(run.system, 256);
        stop_playing(&run);
    }
    assert_true(count > 1000);
}

TEST_MAIN(TEST(plain_effects_need_128_kilobytes_and_those_in_a_world_256))
