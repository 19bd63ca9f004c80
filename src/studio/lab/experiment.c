#include "studio/lab/experiment.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/text.h"
#include "studio/lab/emitters.h"
#include "studio/lab/regrid.h"

sil_experiment *sil_create_experiment(const sil_host *host, sil_error *error) {
    sil_experiment *const lab = calloc(1, sizeof *lab);
    if (lab == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the lab");
        return NULL;
    }
    lab->host = *host;
    return lab;
}

static void unload(sil_experiment *lab) {
    sil_destroy_scene(lab->start);
    sil_destroy_scene(lab->run);
    sil_destroy_sprites(lab->sprites);
    sil_free_setup(&lab->setup);
}

void sil_destroy_experiment(sil_experiment *lab) {
    if (lab != NULL) {
        unload(lab);
        free(lab);
    }
}

static sil_scene *create_start(const sil_host *host, sil_scene_def def, sil_error *error) {
    def.field.host = *host;
    def.field.flow = (sil_flow){0};
    def.system_count = def.deposit_count = def.thing_count = def.agents.count = 0;
    return sil_create_scene(&def, error);
}

static sil_scene *create_run(const sil_host *host, sil_scene_def def, sil_error *error) {
    def.field.host = *host;
    def.field.keeps_ledger = true;
    return sil_create_scene(&def, error);
}

static void begin_run(sil_experiment *lab) {
    lab->changed_at = 0;
    sil_start_series(&lab->series, lab->run);
}

// Takes over `setup` if it succeeds.
static bool begin(sil_experiment *lab, const sil_setup *setup, sil_error *error) {
    sil_sprites *const sprites = sil_create_sprites(&lab->host, error);
    sil_scene *const start =
        sprites != NULL && sil_load_scene_sprites(sprites, &setup->scene, error)
            ? create_start(&lab->host, setup->scene.def, error)
            : NULL;
    sil_scene *const run = start != NULL ? create_run(&lab->host, setup->scene.def, error) : NULL;
    if (run == NULL) {
        sil_destroy_scene(start);
        sil_destroy_sprites(sprites);
        return false;
    }
    unload(lab);
    lab->setup = *setup;
    lab->sprites = sprites;
    lab->start = start;
    lab->run = run;
    lab->has_edits = false;
    begin_run(lab);
    return true;
}

bool sil_load_experiment(sil_experiment *lab, sil_bytes content, sil_error *error) {
    sil_setup setup;
    if (!sil_unpack_setup(content, &setup, error)) {
        return false;
    }
    const bool has_begun = begin(lab, &setup, error);
    if (!has_begun) {
        sil_free_setup(&setup);
    }
    return has_begun;
}

sil_scene_file sil_experiment_scene(const sil_experiment *lab) {
    sil_scene_file scene = lab->setup.scene;
    const sil_field *const field = sil_scene_get_field(lab->start);
    scene.def.field.initial = sil_field_get_cells(field);
    scene.def.field.solid = sil_field_get_solid(field);
    scene.def.sources = sil_scene_get_sources(lab->start, &scene.def.source_count);
    scene.def.probes = sil_scene_get_probes(lab->start, &scene.def.probe_count);
    return scene;
}

sil_scene_caption sil_experiment_caption(const sil_experiment *lab) {
    sil_scene_file scene = sil_experiment_scene(lab);
    scene.notes.shows_exact &= lab->changed_at == 0;
    if (scene.notes.shows_exact && sil_field_get_mass(sil_scene_get_field(lab->start)) == 0) {
        scene.def.field.initial = NULL;
    }
    return sil_caption_of(&scene);
}

static bool is_solid(const sil_field_def *def, size_t cell) {
    return def->solid != NULL && def->solid[cell] != 0;
}

// Whether commands can turn a run of `old` into one of `next`.
static bool can_revise(const sil_scene_file *old, const sil_scene_file *next) {
    const sil_field_def *const a = &old->def.field;
    const sil_field_def *const b = &next->def.field;
    bool is_alike = sil_have_same_fixed_part(old, next);
    for (size_t i = 0; is_alike && i < sil_cell_count(a); i++) {
        is_alike = a->initial[i] == b->initial[i] || is_solid(a, i) || is_solid(b, i);
    }
    return is_alike;
}

static bool apply(sil_scene *run, sil_command command) {
    return sil_scene_apply(run, &command, NULL);
}

// Replaces all of them by those of `def`.
static bool set_sources_and_probes(sil_scene *scene, const sil_scene_def *def, sil_error *error) {
    size_t count = 0;
    for (sil_scene_get_sources(scene, &count); count > 0; count--) {
        apply(scene, (sil_command){.type = SIL_COMMAND_REMOVE_SOURCE, .index = count - 1});
    }
    for (sil_scene_get_probes(scene, &count); count > 0; count--) {
        apply(scene, (sil_command){.type = SIL_COMMAND_REMOVE_PROBE, .index = count - 1});
    }
    bool ok = true;
    for (size_t i = 0; ok && i < def->source_count; i++) {
        const sil_command command = {.type = SIL_COMMAND_ADD_SOURCE, .source = &def->sources[i]};
        ok = sil_scene_apply(scene, &command, error);
    }
    for (size_t i = 0; ok && i < def->probe_count; i++) {
        const sil_command command = {.type = SIL_COMMAND_ADD_PROBE, .probe = &def->probes[i]};
        ok = sil_scene_apply(scene, &command, error);
    }
    return ok;
}

// The flow is switched off first, so that it is found only once, for the final walls and edges.
static bool revise_field(sil_scene *run, const sil_field_def *next) {
    const sil_flow still = {0};
    return apply(run, (sil_command){.type = SIL_COMMAND_SET_FLOW, .flow = &still}) &&
           apply(run, (sil_command){.type = SIL_COMMAND_SET_WALLS, .solid = next->solid}) &&
           apply(run, (sil_command){.type = SIL_COMMAND_SET_CLIMATE, .climate = next->climate}) &&
           apply(run, (sil_command){.type = SIL_COMMAND_SET_EDGES, .edges = next->edges}) &&
           apply(run, (sil_command){.type = SIL_COMMAND_SET_FLOW, .flow = &next->flow});
}

static bool packs_to(const sil_scene_file *scene, sil_bytes content) {
    sil_buffer packed = {0};
    const bool is_alike =
        sil_pack_setup(scene, &packed, NULL) && sil_same_bytes(sil_bytes_of(packed), content);
    sil_free_buffer(&packed);
    return is_alike;
}

bool sil_revise_experiment(sil_experiment *lab, sil_bytes content, sil_error *error) {
    sil_setup next;
    if (!sil_unpack_setup(content, &next, error)) {
        return false;
    }
    sil_scene_file old = sil_experiment_scene(lab);
    const sil_scene_def *const def = &next.scene.def;
    old.notes = next.scene.notes;
    old.def.probes = def->probes;
    old.def.probe_count = def->probe_count;
    const bool changes_run = !packs_to(&old, content);
    sil_scene_file with_systems = old;
    with_systems.effects = next.scene.effects;
    with_systems.def.systems = def->systems;
    with_systems.def.system_count = def->system_count;
    const bool changes_field = changes_run && !packs_to(&with_systems, content);
    const uint64_t tick = sil_scene_get_tick(lab->run);
    sil_scene *const start = tick > 0 && can_revise(&old, &next.scene)
                                 ? create_start(&lab->host, next.scene.def, NULL)
                                 : NULL;
    if (start == NULL || !sil_load_scene_sprites(lab->sprites, &next.scene, NULL) ||
        !sil_revise_emitters(lab->run, &old, &next.scene) ||
        (changes_field && !revise_field(lab->run, &def->field)) ||
        !set_sources_and_probes(lab->run, def, NULL)) {
        sil_destroy_scene(start);
        sil_free_setup(&next);
        return sil_load_experiment(lab, content, error);
    }
    sil_destroy_scene(lab->start);
    sil_free_setup(&lab->setup);
    lab->start = start;
    lab->setup = next;
    lab->changed_at = changes_run ? tick : lab->changed_at;
    lab->has_edits = false;
    return true;
}

bool sil_restart_experiment(sil_experiment *lab, sil_error *error) {
    sil_scene *const run = create_run(&lab->host, sil_experiment_scene(lab).def, error);
    if (run == NULL) {
        return false;
    }
    sil_destroy_scene(lab->run);
    lab->run = run;
    begin_run(lab);
    return true;
}

// A run at tick 0 is made anew, so that its ledger and agents are those of a replay.
static bool settle(sil_experiment *lab, sil_error *error) {
    return sil_scene_get_tick(lab->run) == 0
               ? sil_restart_experiment(lab, error)
               : sil_scene_apply(lab->run, &(sil_command){.type = SIL_COMMAND_SETTLE_FLOW}, error);
}

bool sil_take_setup(sil_experiment *lab, sil_buffer *content, sil_error *error) {
    const sil_scene_file scene = sil_experiment_scene(lab);
    lab->has_edits = false;
    return settle(lab, error) && sil_pack_setup(&scene, content, error);
}

bool sil_restart_with_field(sil_experiment *lab, const sil_field_def *field, sil_error *error) {
    sil_scene_file scene = sil_experiment_scene(lab);
    scene.def.field = *field;
    sil_buffer content = {0};
    const bool ok = sil_pack_setup(&scene, &content, error) &&
                    sil_load_experiment(lab, sil_bytes_of(content), error);
    sil_free_buffer(&content);
    lab->has_edits |= ok;
    return ok;
}

bool sil_start_from_present(sil_experiment *lab, sil_error *error) {
    sil_field_def field = sil_experiment_scene(lab).def.field;
    field.initial = sil_field_get_cells(sil_scene_get_field(lab->run));
    return sil_restart_with_field(lab, &field, error);
}

static double work_of(const sil_field_def *def, double substeps) {
    return substeps * (double)sil_cell_count(def);
}

static bool check_work(const sil_field_def *def, double substeps, sil_error *error) {
    const double most = fmin(floor(SIL_MOST_TICK_WORK / work_of(def, 1)), SIL_MAX_SUBSTEPS);
    return substeps <= most ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                       "Too many sub-steps: %.7g a tick, and the lab runs at most %.0f on %d × %d "
                       "cells. Use less diffusion or wind, or fewer cells.",
                       substeps, most, def->width, def->height);
}

bool sil_check_pace(const sil_experiment *lab, sil_error *error) {
    return check_work(&lab->setup.scene.def.field,
                      sil_field_get_substeps(sil_scene_get_field(lab->run)), error);
}

static double count_substeps(sil_field_def def) {
    def.initial = NULL;
    def.solid = NULL;
    return sil_count_field_def_substeps(&def);
}

static size_t count_projected_cells(const sil_field_def *def) {
    return def->flow.around_walls ? sil_cell_count(def) : 0;
}

static bool check_projected_cells(const sil_field_def *old, const sil_field_def *next,
                                  sil_error *error) {
    const size_t cells = count_projected_cells(next);
    return cells <= SIL_MOST_PROJECTED_CELLS || cells <= count_projected_cells(old) ||
           SIL_FAIL_AS(
               error, SIL_ERROR_TOO_LARGE,
               "A wind round the walls takes too long to find on more than %d cells, and this "
               "is %d × %d. Use fewer cells, or turn off \"Goes round walls\".",
               SIL_MOST_PROJECTED_CELLS, next->width, next->height);
}

// Whether every effect of the scene can feel that flow, so that its file would still open.
static bool check_effects(const sil_experiment *lab, const sil_flow *flow, sil_error *error) {
    sil_scene_def def = sil_experiment_scene(lab).def;
    def.field.initial = NULL;
    def.field.flow = *flow;
    return def.system_count == 0 || sil_validate_scene_def(&def, error);
}

// An invalid setting gives infinite sub-steps. It passes here, since the field has a better
// message.
static bool check_setting(const sil_experiment *lab, const sil_field_def *next, sil_error *error) {
    const sil_field_def *const old = &lab->setup.scene.def.field;
    const double substeps = count_substeps(*next);
    return (isinf(substeps) || work_of(next, substeps) <= work_of(old, count_substeps(*old)) ||
            check_work(next, substeps, error)) &&
           check_projected_cells(old, next, error);
}

bool sil_check_regrid(const sil_experiment *lab, int32_t width, sil_error *error) {
    sil_field_def def = lab->setup.scene.def.field;
    return sil_regrid_shape(&def, width, error) && check_setting(lab, &def, error);
}

bool sil_regrid_experiment(sil_experiment *lab, int32_t width, sil_error *error) {
    const sil_field_def old = sil_experiment_scene(lab).def.field;
    sil_field_def next = old;
    sil_field_def *const def = &next;
    if (!sil_check_regrid(lab, width, error) || !sil_regrid_shape(def, width, error)) {
        return false;
    }
    double *const cells = malloc(sil_cell_count(def) * (sizeof *cells + 1));
    if (cells == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d by %d cells", def->width, def->height);
    }
    uint8_t *const solid = (uint8_t *)(cells + sil_cell_count(def));
    sil_regrid_cells(&old, def, cells, solid);
    def->initial = cells;
    def->solid = solid;
    const bool ok = sil_restart_with_field(lab, def, error) ||
                    SIL_FAIL_IN(error, "On %d × %d cells: ", def->width, def->height);
    free(cells);
    return ok;
}

bool sil_change_experiment(sil_experiment *lab, const sil_command *command, sil_error *error) {
    sil_field_def next = lab->setup.scene.def.field;
    bool is_setting = true;
    if (command->type == SIL_COMMAND_SET_CLIMATE) {
        next.climate = command->climate;
    } else if (command->type == SIL_COMMAND_SET_EDGES) {
        next.edges = command->edges;
    } else if (command->type == SIL_COMMAND_SET_FLOW) {
        next.flow = *command->flow;
    } else {
        is_setting = false;
    }
    if ((is_setting && !check_setting(lab, &next, error)) ||
        (command->type == SIL_COMMAND_SET_FLOW && !check_effects(lab, &next.flow, error)) ||
        !sil_scene_apply(lab->run, command, error) ||
        (!is_setting && !sil_scene_apply(lab->start, command, error))) {
        return false;
    }
    lab->setup.scene.def.field = next;
    lab->has_edits = true;
    if (command->type != SIL_COMMAND_ADD_PROBE && command->type != SIL_COMMAND_REMOVE_PROBE) {
        lab->changed_at = sil_scene_get_tick(lab->run);
    }
    return true;
}

// Gives both the run and the setup the sources and probes of `def`, or neither.
static bool replace_lists(sil_experiment *lab, const sil_scene_def *def, sil_error *error) {
    if (!set_sources_and_probes(lab->run, def, error)) {
        const sil_scene_def old = sil_experiment_scene(lab).def;
        set_sources_and_probes(lab->run, &old, NULL);
        return false;
    }
    lab->has_edits = true;
    sil_scene_def now = *def; // `def` may point into `start`, which is about to change.
    now.sources = sil_scene_get_sources(lab->run, &now.source_count);
    now.probes = sil_scene_get_probes(lab->run, &now.probe_count);
    return set_sources_and_probes(lab->start, &now, error);
}

bool sil_replace_probe(sil_experiment *lab, size_t index, const sil_probe *probe,
                       sil_error *error) {
    sil_scene_def def = sil_experiment_scene(lab).def;
    sil_probe probes[SIL_MAX_PROBES];
    def.probes = memcpy(probes, def.probes, def.probe_count * sizeof *probes);
    probes[index] = *probe;
    return replace_lists(lab, &def, error);
}

bool sil_replace_source(sil_experiment *lab, size_t index, const sil_field_source *source,
                        sil_error *error) {
    sil_scene_def def = sil_experiment_scene(lab).def;
    sil_field_source sources[SIL_MAX_SOURCES];
    def.sources = memcpy(sources, def.sources, def.source_count * sizeof *sources);
    sources[index] = *source;
    const bool ok = replace_lists(lab, &def, error);
    lab->changed_at = ok ? sil_scene_get_tick(lab->run) : lab->changed_at;
    return ok;
}

void sil_title_experiment(sil_experiment *lab, const char *title) {
    char *const name = lab->setup.scene.notes.name;
    memset(name, 0, SIL_NAME_CAPACITY);
    snprintf(name, SIL_NAME_CAPACITY, "%s", title);
    sil_make_printable(name);
    lab->has_edits = true;
}

void sil_step_experiment(sil_experiment *lab) {
    // A stroke that began at tick 0 and is still under way has not been settled.
    if (lab->has_edits && sil_scene_get_tick(lab->run) == 0 && !settle(lab, NULL)) {
        lab->changed_at = 1;
    }
    sil_scene_step(lab->run);
    if (sil_scene_get_tick(lab->run) % lab->series.stride == 0) {
        sil_sample_series(&lab->series, lab->run);
    }
}
