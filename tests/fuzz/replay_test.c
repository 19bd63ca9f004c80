// Every seed, and every input that once found a fault, through every fuzz target.
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/seeds.h"

typedef struct tally {
    const fuzz_target *owner;
    int accepted;
} tally;

static void replay(const char *name, fuzz_input seed, bool is_valid, void *user) {
    tally *const seen = user;
    fprintf(stderr, "%s\n", name);
    // Without a terminator, behind which a read past the end could hide.
    uint8_t *const bytes = malloc(seed.size);
    assert_non_null(bytes);
    memcpy(bytes, seed.bytes, seed.size);
    for (const fuzz_target *target = fuzz_targets; target->name != NULL; target++) {
        if (target == seen->owner) {
            const bool is_accepted = run_target(target, (fuzz_input){bytes, seed.size});
            assert_true(is_accepted || !is_valid);
            seen->accepted += is_accepted;
        } else if (target->run != seen->owner->run) {
            run_target(target, (fuzz_input){bytes, seed.size});
        }
    }
    free(bytes);
}

static void seeds_are_accepted_and_old_faults_are_gone(NO_STATE) {
    for (const fuzz_target *target = fuzz_targets; target->name != NULL; target++) {
        tally seen = {target, 0};
        for_each_seed(target, replay, &seen);
        assert_true(seen.accepted >= 2);
    }
}

static bool loads_scene_naming(const char *effect) {
    char text[8192];
    snprintf(text, sizeof text, "{\"systems\": [{\"effect\": \"%s\"}]}\n\f\n{}", effect);
    return run_target(&(fuzz_target){.run = fuzz_scene},
                      (fuzz_input){(const uint8_t *)text, strlen(text)});
}

static void a_target_reads_only_its_own_folder(NO_STATE) {
    char out_and_back[256];
    snprintf(out_and_back, sizeof out_and_back, "..%s/other.json", strrchr(sandbox_folder(), '/'));
    assert_true(loads_scene_naming("other.json"));
    assert_false(loads_scene_naming(out_and_back));
    assert_false(loads_scene_naming(SOURCE_DIR "/presets/smoke.json"));
}

TEST_MAIN(TEST(a_target_reads_only_its_own_folder),
          TEST(seeds_are_accepted_and_old_faults_are_gone))
