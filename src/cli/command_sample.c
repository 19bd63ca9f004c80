#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/float_text.h"
#include "cli/load.h"
#include "cli/report.h"
#include "core/host.h"
#include "io/path_file.h"

#define HEADER "slot,life,age,lifetime,x,y,vx,vy,width,height,rotation,r,g,b,a"
#define STEP_SECONDS (1.0 / SIL_TICKS_PER_SECOND)

enum { COLUMNS = 15 };

static sil_vec2 emitter_at(const sil_path *path, double time) {
    return path->count > 0 ? sil_path_at(path, time) : (sil_vec2){0, 0};
}

// The fixed updates before `end`. Those before the oldest living particle's birth leave no trace,
// and nor does any in LOCAL space, so they are left out.
static void follow_path(sil_system *system, const sil_path *path, double end) {
    const sil_desc desc = sil_get_desc(system);
    if (path->count == 0 || desc.simulation_space == SIL_SPACE_LOCAL) {
        return;
    }
    const double oldest_birth = end - (double)desc.lifetime.max;
    const uint64_t first = (uint64_t)fmax(1, oldest_birth * SIL_TICKS_PER_SECOND - 2);
    cli_progress progress =
        start_progress("updates", (uint64_t)(end * SIL_TICKS_PER_SECOND) + 1 - first);
    for (uint64_t tick = first; (double)tick / SIL_TICKS_PER_SECOND < end; tick++) {
        const double time = (double)tick / SIL_TICKS_PER_SECOND;
        sil_update(system, time, emitter_at(path, time));
        show_progress(&progress, tick - first);
    }
    end_progress(&progress);
}

// Returns the fraction of the last step at which to sample.
static float advance(sil_system *system, const sil_path *path, const cli_arguments *arguments) {
    const double time = arguments->time;
    const double step_start = arguments->has_alpha ? fmax(0, time - STEP_SECONDS) : time;
    follow_path(system, path, step_start);
    if (step_start > 0 && step_start < time) {
        sil_update(system, step_start, emitter_at(path, step_start));
    }
    if (time > 0) {
        sil_update(system, time, emitter_at(path, time));
    }
    if (time > 0 && time < STEP_SECONDS) {
        // The start cuts this step short.
        return (float)fmax(0, 1 - (1 - arguments->alpha) * STEP_SECONDS / time);
    }
    return (float)arguments->alpha;
}

static char *put_row(char *out, const sil_block *block, int i, uint32_t slots) {
    const sil_samples *const at = &block->samples;
    const float numbers[COLUMNS - 2] = {
        at->age[i],    block->lifetime[i], at->x[i], at->y[i], at->vx[i], at->vy[i], at->width[i],
        at->height[i], at->rotation[i],    at->r[i], at->g[i], at->b[i],  at->a[i]};
    const uint64_t birth = block->first_birth + block->birth_offset[i];
    out = put_whole(out, birth % slots);
    *out++ = ',';
    out = put_whole(out, birth / slots);
    for (size_t column = 0; column < SIL_COUNT_OF(numbers); column++) {
        *out++ = ',';
        out = put_float(out, numbers[column]);
    }
    *out++ = '\n';
    return out;
}

static void print_rows(const sil_system *system, uint32_t slots, float alpha) {
    const int block_count = sil_get_block_count(system);
    cli_progress progress = start_progress("rows", (uint64_t)block_count);
    progress.is_wanted = progress.is_wanted && !isatty(STDOUT_FILENO);
    puts(HEADER);
    for (int index = 0; index < block_count && !ferror(stdout); index++) {
        sil_block block;
        char text[SIL_BLOCK_SIZE * COLUMNS * NUMBER_TEXT_CAPACITY];
        char *end = text;
        const int count = sil_sample_blended(system, index, alpha, &block);
        for (int i = 0; i < count; i++) {
            end = put_row(end, &block, i, slots);
        }
        fwrite(text, 1, (size_t)(end - text), stdout);
        show_progress(&progress, (uint64_t)index);
    }
    end_progress(&progress);
}

static int run_sample(const cli_arguments *arguments, const sil_host *host) {
    sil_effect_file effect;
    sil_path path = {0};
    sil_error error;
    if (!load_effect(arguments, &effect, &error) ||
        (arguments->path != NULL && !sil_load_path(arguments->path, &path, &error))) {
        return conclude(false, &error);
    }
    sil_system *const system =
        start_system(&effect.desc, arguments->seed, emitter_at(&path, 0), host, &error);
    const bool ok = system != NULL;
    if (ok) {
        const float alpha = advance(system, &path, arguments);
        print_rows(system, sil_get_particle_count(&effect.desc), alpha);
    }
    sil_destroy_system(system);
    sil_free_path(&path);
    return conclude(ok, &error);
}

const cli_command sample_command = {
    .name = "sample",
    .operands = "EFFECT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the living particles at a time as CSV, in draw order.",
    .details = "EFFECT is a preset's name or a file. The columns are\n" HEADER ".",
    .example = "sillage sample fountain --at 2.5 --seed 7 > particles.csv",
    .flags = {{.option = &at_option, .is_required = true},
              {.option = &seed_option, .help = "the seed (default 0)"},
              {.option = &path_option},
              {.option = &alpha_option},
              {.option = &set_option}},
    .run = run_sample,
};
