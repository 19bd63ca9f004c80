// Holds every instruction set of this build and processor to one set of pinned checksums.
// It needs sillage::core alone, so that it runs wherever the core does.
#include "cases.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const digest pins[] = {
#include "pins.inc"
};
enum { PIN_COUNT = sizeof pins / sizeof *pins };

static void run_cases(sil_simd simd, digest_list *list) {
    sil_host host = sil_default_host();
    host.simd_cap = simd;
    list->count = 0;
    run_particle_cases(&host, list);
    run_scene_cases(&host, list);
    run_world_cases(&host, list);
    run_game_cases(&host, list);
}

static void print_pins(const digest_list *list) {
    puts("// Written by `scripts/portability --pin`: a name, a hash and one of the results.");
    for (int i = 0; i < list->count; i++) {
        const digest *item = &list->items[i];
        printf("{\"%s\", 0x%016" PRIx64 ", %.9g},\n", item->name, item->hash, item->reading);
    }
}

static const digest *find(const digest *items, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        if (strcmp(items[i].name, name) == 0) {
            return &items[i];
        }
    }
    return NULL;
}

static int count_differences(const digest_list *list, const char *simd) {
    int differences = 0;
    for (int i = 0; i < list->count; i++) {
        const digest *got = &list->items[i];
        const digest *pin = find(pins, PIN_COUNT, got->name);
        if (pin == NULL) {
            printf("%s: %s has no pin\n", simd, got->name);
            differences++;
        } else if (got->hash != pin->hash || (float)got->reading != (float)pin->reading) {
            printf("%s: %s is %016" PRIx64 " (%.9g), but pinned as %016" PRIx64 " (%.9g)\n", simd,
                   got->name, got->hash, got->reading, pin->hash, pin->reading);
            differences++;
        }
    }
    for (int i = 0; i < PIN_COUNT; i++) {
        if (find(list->items, list->count, pins[i].name) == NULL) {
            printf("%s: %s is pinned, but did not run\n", simd, pins[i].name);
            differences++;
        }
    }
    return differences;
}

static bool flushes_to_zero(void) {
    volatile float tiny = FLT_MIN;
    tiny = tiny * 0.5F;
    return tiny == 0;
}

int main(int argc, char **argv) {
    static digest_list list;
    if (argc == 2 && strcmp(argv[1], "--print") == 0) {
        run_cases(SIL_SIMD_SCALAR, &list);
        print_pins(&list);
        return EXIT_SUCCESS;
    }
    if (argc > 1) {
        printf("usage: %s [--print]\n", argv[0]);
        return 2;
    }
    int differences = 0;
    char checked[64] = "";
    for (sil_simd simd = SIL_SIMD_SCALAR; simd < SIL_SIMD_COUNT; simd++) {
        if (sil_best_simd(simd) == simd) {
            run_cases(simd, &list);
            differences += count_differences(&list, sil_simd_name(simd));
            const size_t used = strlen(checked);
            (void)snprintf(checked + used, sizeof checked - used, " %s", sil_simd_name(simd));
        }
    }
    if (differences > 0) {
        printf("%d checksums differ on%s\n", differences, checked);
        puts("If the results were meant to change, run `scripts/portability --pin`.");
        return EXIT_FAILURE;
    }
    printf("%d checksums hold on%s%s\n", PIN_COUNT, checked,
           flushes_to_zero() ? " with flush-to-zero" : "");
    return EXIT_SUCCESS;
}
