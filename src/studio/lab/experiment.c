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

// Call it after each change of `start`.
static void list_species(sil_experiment *lab) {
    const sil_field *const field = sil_scene_get_field(lab->start);
    const sil_field_def def = sil_field_get_def(field);
    for (size_t i = 0; i < def.species_count; i++) {
        lab->species[i] = def.species[i];
        lab->species[i].initial = sil_field_get_species_cells(field, i);
    }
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
    list_species(lab);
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
    const sil_field_def now = sil_field_get_def(field);
    scene.def.field.species = lab->species;
    scene.def.field.species_count = now.species_count;
    scene.def.field.reactions = now.reactions;
    scene.def.field.reaction_count = now.reaction_count;
    scene.def.field.diffusion_grid = now.diffusion_grid;
    scene.def.field.advection = now.advection;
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

// A species that only one of them has must be empty.
static bool starts_alike(const sil_field_def *a, const sil_field_def *b, size_t species) {
    if (species < a->species_count && species < b->species_count &&
        strcmp(a->species[species].name, b->species[species].name) != 0) {
        return false;
    }
    const double *const first =
        species < sil_species_count(a) ? sil_species_def(a, species).initial : NULL;
    const double *const second =
        species < sil_species_count(b) ? sil_species_def(b, species).initial : NULL;
    bool is_alike = true;
    for (size_t i = 0; is_alike && i < sil_cell_count(a); i++) {
        is_alike = (first != NULL ? first[i] : 0) == (second != NULL ? second[i] : 0) ||
                   is_solid(a, i) || is_solid(b, i);
    }
    return is_alike;
}

// Whether commands can turn a run of `old` into one of `next`.
static bool can_revise(const sil_scene_file *old, const sil_scene_file *next) {
    const sil_field_def *const a = &old->def.field;
    const sil_field_def *const b = &next->def.field;
    bool is_alike = sil_have_same_fixed_part(old, next);
    for (size_t i = 0; is_alike && (i < sil_species_count(a) || i < sil_species_count(b)); i++) {
        is_alike = starts_alike(a, b, i);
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
    const sil_command chemistry = {.type = SIL_COMMAND_SET_CHEMISTRY,
                                   .species_list = next->species,
                                   .species_count = next->species_count,
                                   .reactions = next->reactions,
                                   .reaction_count = next->reaction_count};
    const sil_command advection = {.type = SIL_COMMAND_SET_ADVECTION, .advection = next->advection};
    return apply(run, (sil_command){.type = SIL_COMMAND_SET_FLOW, .flow = &still}) &&
           apply(run, chemistry) && apply(run, advection) &&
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
    list_species(lab);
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

bool sil_restart_with_scene(sil_experiment *lab, const sil_scene_file *scene, sil_error *error) {
    sil_buffer content = {0};
    const bool ok = sil_pack_setup(scene, &content, error) &&
                    sil_load_experiment(lab, sil_bytes_of(content), error);
    sil_free_buffer(&content);
    lab->has_edits |= ok;
    return ok;
}

bool sil_restart_with_field(sil_experiment *lab, const sil_field_def *field, sil_error *error) {
    sil_scene_file scene = sil_experiment_scene(lab);
    scene.def.field = *field;
    return sil_restart_with_scene(lab, &scene, error);
}

bool sil_start_from_present(sil_experiment *lab, sil_error *error) {
    const sil_field *const present = sil_scene_get_field(lab->run);
    sil_field_def field = sil_experiment_scene(lab).def.field;
    sil_species species[SIL_MAX_SPECIES];
    for (size_t i = 0; i < field.species_count; i++) {
        species[i] = field.species[i];
        species[i].initial = sil_field_get_species_cells(present, i);
    }
    field.species = species;
    field.initial = sil_field_get_cells(present);
    return sil_restart_with_field(lab, &field, error);
}

static double work_of(const sil_field_def *def, double substeps) {
    return substeps * (double)sil_cell_count(def) * (double)sil_species_count(def);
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
    const sil_field_def def = sil_experiment_scene(lab).def.field;
    return check_work(&def, sil_field_get_substeps(sil_scene_get_field(lab->run)), error);
}

static double count_substeps(sil_field_def def) {
    sil_species species[SIL_MAX_SPECIES];
    for (size_t i = 0; i < def.species_count; i++) {
        species[i] = def.species[i];
        species[i].initial = NULL;
    }
    def.species = species;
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
    const sil_field_def old = sil_experiment_scene(lab).def.field;
    const double substeps = count_substeps(*next);
    return (isinf(substeps) || work_of(next, substeps) <= work_of(&old, count_substeps(old)) ||
            check_work(next, substeps, error)) &&
           check_projected_cells(&old, next, error);
}

// Replaces each grid of diffusion by its highest value, which needs no fewer sub-steps and suits a
// field of any size. `species` becomes the list of `def`.
static void flatten_diffusion(sil_field_def *def, sil_species species[SIL_MAX_SPECIES]) {
    for (size_t i = 0; i < def->species_count; i++) {
        species[i] = def->species[i];
        if (species[i].diffusion_grid != NULL) {
            species[i].diffusion = sil_highest_cell(def, species[i].diffusion_grid);
            species[i].diffusion_grid = NULL;
        }
    }
    def->species = species;
    if (def->diffusion_grid != NULL) {
        def->climate = sil_resolve_climate(&def->climate);
        def->climate.from_humidity = false;
        def->climate.diffusion = sil_highest_cell(def, def->diffusion_grid);
        def->diffusion_grid = NULL;
    }
}

bool sil_check_regrid(const sil_experiment *lab, int32_t width, sil_error *error) {
    sil_field_def def = sil_experiment_scene(lab).def.field;
    sil_species species[SIL_MAX_SPECIES];
    flatten_diffusion(&def, species);
    return sil_regrid_shape(&def, width, error) && check_setting(lab, &def, error);
}

bool sil_regrid_experiment(sil_experiment *lab, int32_t width, sil_error *error) {
    const sil_field_def old = sil_experiment_scene(lab).def.field;
    sil_regridded next;
    if (!sil_check_regrid(lab, width, error) || !sil_regrid(&old, width, &next, error)) {
        return false;
    }
    const bool ok = sil_restart_with_field(lab, &next.def, error) ||
                    SIL_FAIL_IN(error, "On %d × %d cells: ", next.def.width, next.def.height);
    free(next.memory);
    return ok;
}

// Makes `def` what the command makes of it, as far as the pace goes. False if that is nothing.
static bool foresee(const sil_command *command, sil_field_def *def) {
    switch (command->type) {
    case SIL_COMMAND_SET_CLIMATE:
        def->climate = command->climate;
        return true;
    case SIL_COMMAND_SET_EDGES:
        def->edges = command->edges;
        return true;
    case SIL_COMMAND_SET_FLOW:
        def->flow = *command->flow;
        return true;
    case SIL_COMMAND_SET_ADVECTION:
        def->advection = command->advection;
        return true;
    case SIL_COMMAND_SET_CHEMISTRY:
        def->species = command->species_list;
        def->species_count = command->species_count;
        def->reaction_count = 0;
        return def->species_count <= SIL_MAX_SPECIES;
    default:
        return false;
    }
}

// The painted cells are taken to be as fast as a whole field of them.
static bool check_painted_diffusion(const sil_experiment *lab, double diffusion, sil_error *error) {
    sil_field_def def = sil_experiment_scene(lab).def.field;
    sil_species species[SIL_MAX_SPECIES];
    for (size_t i = 0; i < def.species_count; i++) {
        species[i] = sil_default_species(i);
    }
    def.species = species;
    def.diffusion_grid = NULL;
    def.climate.from_humidity = false;
    def.climate.diffusion = diffusion;
    return check_setting(lab, &def, error);
}

// Of all that bears on a run, which a colour and a scale do not.
static bool is_same_chemistry(const sil_field_def *old, const sil_command *next) {
    bool is_same =
        old->species_count == next->species_count && old->reaction_count == next->reaction_count;
    for (size_t i = 0; is_same && i < old->species_count; i++) {
        const sil_species *const a = &old->species[i];
        const sil_species *const b = &next->species_list[i];
        is_same = a->has_diffusion == b->has_diffusion && a->diffusion == b->diffusion &&
                  a->diffusion_grid == b->diffusion_grid && a->has_decay == b->has_decay &&
                  a->decay == b->decay && strcmp(a->name, b->name) == 0;
    }
    for (size_t i = 0; is_same && i < old->reaction_count; i++) {
        const sil_reaction *const a = &old->reactions[i];
        const sil_reaction *const b = &next->reactions[i];
        is_same = a->rate == b->rate && memcmp(a->from, b->from, sizeof a->from) == 0 &&
                  memcmp(a->to, b->to, sizeof a->to) == 0;
    }
    return is_same;
}

bool sil_change_experiment(sil_experiment *lab, const sil_command *command, sil_error *error) {
    const sil_command_type type = command->type;
    sil_field_def next = sil_experiment_scene(lab).def.field;
    const bool keeps_run =
        type == SIL_COMMAND_ADD_PROBE || type == SIL_COMMAND_REMOVE_PROBE ||
        (type == SIL_COMMAND_SET_CHEMISTRY && is_same_chemistry(&next, command) &&
         !sil_field_has_stopped(sil_scene_get_field(lab->run), NULL));
    // `start` has no flow, and follows the climate only since painted diffusion starts from it.
    const bool is_for_start = type != SIL_COMMAND_SET_FLOW && type != SIL_COMMAND_SET_EDGES;
    if ((foresee(command, &next) && !check_setting(lab, &next, error)) ||
        (type == SIL_COMMAND_SET_FLOW && !check_effects(lab, &next.flow, error)) ||
        (type == SIL_COMMAND_PAINT_DIFFUSION &&
         !check_painted_diffusion(lab, command->amount, error)) ||
        !sil_scene_apply(lab->run, command, error) ||
        (is_for_start && !sil_scene_apply(lab->start, command, error))) {
        return false;
    }
    sil_field_def *const setup = &lab->setup.scene.def.field;
    setup->climate = next.climate;
    setup->edges = next.edges;
    setup->flow = next.flow;
    list_species(lab);
    lab->has_edits = true;
    lab->changed_at = keeps_run ? lab->changed_at : sil_scene_get_tick(lab->run);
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
    if (sil_field_has_stopped(sil_scene_get_field(lab->run), NULL)) {
        return;
    }
    sil_scene_step(lab->run);
    if (sil_scene_get_tick(lab->run) % lab->series.stride == 0) {
        sil_sample_series(&lab->series, lab->run);
    }
}
