#include <inttypes.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"
#include "cli/world.h"
#include "core/text.h"
#include "particles/desc/desc.h"

// A wind that goes round walls speeds up in their gaps. Only creating the field shows by how much.
static bool count_substeps(const sil_field_def *def, double *substeps, sil_error *error) {
    if (!def->flow.around_walls) {
        *substeps = sil_count_field_def_substeps(def);
        return true;
    }
    sil_field *const field = sil_create_field(def, error);
    if (field == NULL) {
        return false;
    }
    *substeps = sil_field_count_substeps(field, &def->climate);
    sil_destroy_field(field);
    return true;
}

// Only creating a world shows whether it can hold the field's walls and wind.
static bool check_world(const sil_scene_def *def, sil_error *error) {
    bool is_needed = def->thing_count > 0;
    for (size_t i = 0; i < def->system_count; i++) {
        const sil_effect *const effect = def->systems[i].effect;
        is_needed |= sil_any_meets_world(effect->emitters, effect->count);
    }
    cli_world world = {0};
    const bool ok = !is_needed || create_world(def, &world, error);
    close_world(&world);
    return ok;
}

static void print_thing_counts(const sil_scene_def *def) {
    size_t colliders = 0;
    size_t forces = 0;
    size_t targets = 0;
    for (size_t i = 0; i < def->thing_count; i++) {
        colliders += sil_is_collider(def->things[i].type);
        forces += sil_is_force(def->things[i].type);
        targets += def->things[i].type == SIL_THING_TARGET;
    }
    printf(" colliders=%zu forces=%zu targets=%zu", colliders, forces, targets);
}

static void print_verdict(const char *path, const sil_scene_file *scene, double substeps) {
    char source[SIL_PATH_CAPACITY];
    snprintf(source, sizeof source, "%s", path);
    sil_make_printable(source);
    uint64_t slots = 0;
    for (size_t i = 0; i < scene->def.system_count; i++) {
        slots += sil_get_effect_particle_count(&scene->effects[i].effect);
    }
    if (scene->is_single_effect) {
        printf("%s: valid effect, slots=%" PRIu64, source, slots);
    } else {
        printf("%s: valid scene, cells=%" PRId32 "x%" PRId32 " systems=%zu slots=%" PRIu64
               " substeps=%.0f",
               source, scene->def.field.width, scene->def.field.height, scene->def.system_count,
               slots, substeps);
    }
    if (scene->def.thing_count > 0) {
        print_thing_counts(&scene->def);
    }
    putchar('\n');
    // Keeps the verdicts in order with the messages where both go to one log.
    fflush(stdout);
    sil_error note;
    if (sil_advise_on_substeps(&scene->def.field, substeps, &note)) {
        report("note: %s: %s", source, note.message);
    }
    if (scene->is_single_effect && sil_advise_on_effect(&scene->effects->effect, &note)) {
        report("note: %s: %s", source, note.message);
    }
}

static bool check_file(const char *source, const sil_load_options *options, const sil_host *host,
                       sil_error *error) {
    sil_scene_file scene;
    if (!load_scene(source, options, 0, host, &scene, error)) {
        return false;
    }
    sil_sprites *const sprites = load_sprites(source, &scene, error);
    double substeps = 0;
    const bool ok =
        sprites != NULL &&
        ((count_substeps(&scene.def.field, &substeps, error) && check_world(&scene.def, error)) ||
         SIL_FAIL_IN(error, "%s: ", source));
    if (ok) {
        print_verdict(source, &scene, substeps);
    }
    sil_destroy_sprites(sprites);
    sil_free_scene_file(&scene);
    return ok;
}

static int run_check(const cli_arguments *arguments, const sil_host *host) {
    const sil_load_options options = load_options_of(arguments);
    int status = EXIT_OK;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        sil_error error;
        if (!check_file(arguments->operands[i], &options, host, &error)) {
            status = conclude(false, &error);
        }
    }
    return status;
}

const cli_command check_command = {
    .name = "check",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Check effects and scenes, with the sprites and grids that they name.",
    .details = "Each valid one gets a line with slots=N, a scene with substeps=N too, and a world\n"
               "with the counts of its things. Each other gets its cause on standard error, and\n"
               "the exit status is then 1.",
    .example = "sillage check effects/*.json",
    .flags = {{.option = &set_option}},
    .run = run_check,
};
