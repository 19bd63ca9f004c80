// Exports, to real files: the gallery's slowest sheet, and whether memory grows with length.
#include "export/export.h"
#include "bench/bench.h"
#include "core/error.h"
#include "core/host.h"
#include "export/pattern.h"
#include "platform/process.h"
#include "platform/temporaries.h"
#include "sillage/presets.h"

#include <SDL.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { SHEET_SIDE = 8, TRIAL_SIDE = 2, FINALISTS = 2, SHORT_FRAMES = 10, LONG_FRAMES = 100 };

typedef struct workshop {
    bench_run *run;
    char folder[SIL_PATH_CAPACITY];
    sil_effect_file effect;
} workshop;

typedef struct cost {
    double seconds;
    double bytes; // The most in use between two steps, beyond those before the start.
} cost;

static double heap_bytes(void) {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

static sil_file_name name_in(const workshop *shop, const char *name) {
    sil_file_name path;
    sil_join_path(shop->folder, name, path.text, NULL);
    return path;
}

static bool export_once(workshop *shop, const char *name, sil_export_options options, cost *spent) {
    sil_error *const error = &shop->run->error;
    const sil_file_name path = name_in(shop, name);
    const sil_export_source source = {.effect = &shop->effect};
    options.output = path.text;
    options.format = sil_export_format_of(name);
    const double bytes_before = heap_bytes();
    const uint64_t start = SDL_GetPerformanceCounter();
    sil_export *const job = sil_start_export(&shop->run->host, &source, &options, error);
    if (job == NULL) {
        return false;
    }
    const int frames = sil_get_export_frame_count(job);
    *spent = (cost){0};
    while (!sil_is_export_ready(job)) {
        if (!sil_step_export(job, error)) {
            sil_cancel_export(job);
            return false;
        }
        spent->bytes = fmax(spent->bytes, heap_bytes() - bytes_before);
    }
    const bool ok = sil_finish_export(job, error);
    spent->seconds =
        (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    for (int i = 0; options.format == SIL_EXPORT_SEQUENCE && i < frames; i++) {
        sil_remove_file(sil_numbered_name(path.text, i).text);
    }
    sil_remove_file(path.text);
    sil_remove_file(name_in(shop, "sheet.json").text);
    return ok;
}

static bool time_sheet(workshop *shop, size_t index, int side, double *seconds) {
    sil_export_options options = sil_default_export_options();
    options.width = options.height = 256;
    options.columns = options.rows = side;
    cost spent = {0};
    const bool ok = sil_load_effect(sil_gallery_name(index), &shop->effect, &shop->run->error) &&
                    export_once(shop, "sheet.png", options, &spent);
    *seconds = spent.seconds;
    return ok;
}

// Whole sheets of the gallery would take too long, so small ones pick those that are timed.
static bool time_slowest_sheet(workshop *shop) {
    const char *const key = "export_sheet_slowest_s";
    if (!bench_wants(shop->run, key)) {
        return true;
    }
    const size_t count = sil_gallery_count();
    double *const trials = calloc(count, sizeof *trials);
    bool ok = trials != NULL || SIL_FAIL_MEMORY(&shop->run->error, "out of memory");
    for (size_t i = 0; ok && i < count; i++) {
        ok = time_sheet(shop, i, TRIAL_SIDE, &trials[i]);
    }
    double slowest = 0;
    for (int place = 0; ok && place < FINALISTS; place++) {
        size_t worst = 0;
        for (size_t i = 1; i < count; i++) {
            worst = trials[i] > trials[worst] ? i : worst;
        }
        trials[worst] = 0;
        double seconds = 0;
        ok = time_sheet(shop, worst, SHEET_SIDE, &seconds);
        slowest = fmax(slowest, seconds);
    }
    free(trials);
    if (ok) {
        bench_print(shop->run, key, slowest);
    }
    return ok;
}

static bool compare_memory(workshop *shop, const char *key, const char *name) {
    if (!bench_wants(shop->run, key) || heap_bytes() == 0) {
        return true;
    }
    sil_export_options options = sil_default_export_options();
    options.width = options.height = 64;
    options.fps = 25;
    const int lengths[] = {SHORT_FRAMES, LONG_FRAMES};
    cost spent[SIL_COUNT_OF(lengths)] = {{0}};
    bool ok = sil_load_effect("campfire", &shop->effect, &shop->run->error);
    for (size_t i = 0; ok && i < SIL_COUNT_OF(lengths); i++) {
        options.duration = lengths[i] / options.fps;
        ok = export_once(shop, name, options, &spent[i]);
    }
    if (ok) {
        bench_print(shop->run, key, spent[1].bytes / spent[0].bytes);
    }
    return ok;
}

bool bench_export(bench_run *run) {
    if (!bench_wants(run, "export_") && strncmp(run->prefix, "export_", strlen("export_")) != 0) {
        return true;
    }
    workshop shop = {.run = run};
    char scratch[SIL_PATH_SIZE] = "";
    char beside[SIL_PATH_SIZE];
    if (!sil_find_user_folder(SIL_SCRATCH_FOLDER, scratch) ||
        !sil_join_path(scratch, "bench", beside, NULL) ||
        !sil_create_temporary_folder(beside, shop.folder)) {
        return SIL_FAIL(&run->error, "%s: cannot create a folder there: %s", scratch,
                        strerror(errno));
    }
    const bool ok = time_slowest_sheet(&shop) &&
                    compare_memory(&shop, "export_sequence_memory_long_over_short", "%d.png") &&
                    compare_memory(&shop, "export_gif_memory_long_over_short", "a.gif") &&
                    compare_memory(&shop, "export_webp_memory_long_over_short", "a.webp");
    sil_remove_folder(shop.folder);
    return ok;
}
