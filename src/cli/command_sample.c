#include <math.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/csv_numbers.h"
#include "cli/events.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/play_effect.h"
#include "cli/report.h"
#include "cli/world.h"
#include "core/host.h"
#include "platform/process.h"

#define HEADER "slot,life,age,lifetime,x,y,vx,vy,width,height,rotation,r,g,b,a,emitter,frame"
#define STEP_SECONDS (1.0 / SIL_TICKS_PER_SECOND)

enum { COLUMNS = 17, WHOLE_COLUMNS = 4 };

// Returns the fraction of the last step at which to sample.
static float advance(sil_system *system, const sil_path *path, const cli_arguments *arguments) {
    const double time = arguments->time;
    const double step_start = arguments->has_alpha ? fmax(0, time - STEP_SECONDS) : time;
    advance_system(system, path, step_start);
    if (step_start < time) {
        step_system(system, path, time);
    }
    if (time > 0 && time < STEP_SECONDS) {
        // The start cuts this step short.
        return (float)fmax(0, 1 - (1 - arguments->alpha) * STEP_SECONDS / time);
    }
    return (float)arguments->alpha;
}

static char *put_row(char *out, const sil_block *block, int i, uint32_t slots) {
    const sil_samples *const at = &block->samples;
    const float numbers[COLUMNS - WHOLE_COLUMNS] = {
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
    *out++ = ',';
    out = put_whole(out, (uint64_t)block->emitter);
    *out++ = ',';
    out = put_whole(out, block->frame[i]);
    *out++ = '\n';
    return out;
}

static void print_rows(FILE *out, const sil_system *system, float alpha) {
    const int block_count = sil_get_block_count(system);
    cli_progress progress = start_progress("rows", (uint64_t)block_count);
    progress.is_wanted = progress.is_wanted && !sil_is_terminal(out);
    fputs(HEADER "\n", out);
    for (int index = 0; index < block_count && !ferror(out); index++) {
        sil_block block;
        char text[SIL_BLOCK_SIZE * COLUMNS * NUMBER_TEXT_CAPACITY];
        char *end = text;
        const int count = sil_sample_blended(system, index, alpha, &block);
        for (int i = 0; i < count; i++) {
            end = put_row(end, &block, i, sil_get_slot_count(system, block.emitter));
        }
        fwrite(text, 1, (size_t)(end - text), out);
        show_progress(&progress, (uint64_t)index);
    }
    end_progress(&progress);
}

static bool print_table(FILE *out, sil_system *system, const sil_path *path,
                        const cli_arguments *arguments, sil_error *error) {
    if (arguments->prints_events) {
        return print_events(out, system, path, arguments->time, error);
    }
    const float alpha = advance(system, path, arguments);
    print_rows(out, system, alpha);
    return true;
}

static int run_sample(const cli_arguments *arguments, const sil_host *host) {
    sil_effect_file effect;
    sil_path path = {0};
    sil_error error;
    if (arguments->prints_events && arguments->has_alpha) {
        sil_set_error(&error,
                      "--alpha blends particles, and --events prints none; use one of them");
        return report_usage(&sample_command, &error);
    }
    if (!load_effect(arguments, &effect, &error) || !load_path(arguments, &path, &error)) {
        return conclude(false, &error);
    }
    sil_sprites *const images = load_effect_pixels(arguments->operands[0], &effect, &error);
    cli_world world = {0};
    sil_system *const system =
        images != NULL && open_world(arguments, &effect.effect, false, host, &world, &error)
            ? start_system(&effect.effect, arguments->seed, &path, world.world, host, &error)
            : NULL;
    sil_output output = {0};
    const bool ok = system != NULL && open_output(arguments->output, &output, &error) &&
                    print_table(output.stream, system, &path, arguments, &error) &&
                    commit_output(&output, &error);
    discard_outputs(&output, 1);
    sil_destroy_system(system);
    close_world(&world);
    sil_destroy_sprites(images);
    sil_free_path(&path);
    return conclude(ok, &error);
}

const cli_command sample_command = {
    .name = "sample",
    .operands = "EFFECT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the living particles at a time as CSV, in draw order.",
    .details = "EFFECT is a preset's name or a file. The columns are\n" HEADER ",\n"
               "and with --events " EVENTS_HEADER ".",
    .example = "sillage sample fountain --at 2.5 --seed 7 > particles.csv",
    .flags = {{.option = &at_option, .is_required = true},
              {.option = &seed_option, .help = "the seed (default 0)"},
              {.option = &path_option},
              {.option = &world_option},
              {.option = &events_option},
              {.option = &alpha_option},
              {.option = &set_option},
              {.option = &output_option, .help = "the file to write (default: standard output)"}},
    .run = run_sample,
};
