// A scene being run and changed. Each change goes into the setup, which is the scene at tick 0,
// and at once into the run. A call that fails changes neither.
#ifndef SIL_STUDIO_LAB_EXPERIMENT_H
#define SIL_STUDIO_LAB_EXPERIMENT_H

#include "player/scene_caption.h"
#include "player/sprites.h"
#include "studio/lab/series.h"
#include "studio/lab/setup.h"

// The cells times species times sub-steps of the longest tick that still leaves a window
// responsive.
#define SIL_MOST_TICK_WORK 5e7

// The most cells on which a wind round the walls is found without a long wait.
enum { SIL_MOST_PROJECTED_CELLS = 1024 * 1024 };

// Read its members freely, and change them through the calls.
typedef struct sil_experiment {
    sil_host host;
    sil_setup setup;  // What `start` holds is out of date here.
    sil_scene *start; // Never stepped: the setup's cells, walls, sources, probes and chemistry.
    sil_species species[SIL_MAX_SPECIES]; // Those of `start`, each with its cells as `initial`.
    sil_scene *run;
    sil_sprites *sprites;
    sil_series series;
    uint64_t changed_at; // The tick of the run's last change. 0 if a replay gives the same bits.
    bool has_edits;      // Since the setup was last loaded or taken.
} sil_experiment;

// Holds nothing until a setup is loaded.
sil_experiment *sil_create_experiment(const sil_host *host, sil_error *error);
void sil_destroy_experiment(sil_experiment *lab);

// Starts the run from a packed setup.
bool sil_load_experiment(sil_experiment *lab, sil_bytes content, sil_error *error);

// The same, but the run goes on if only notes, walls, sources, probes, emitters, rates, edges,
// wind, advection, reactions, the species' settings or empty species at the end differ.
bool sil_revise_experiment(sil_experiment *lab, sil_bytes content, sil_error *error);

// The setup as it is now, valid until the next change.
sil_scene_file sil_experiment_scene(const sil_experiment *lab);

// The caption shows the exact solution only while the run is still that of the scene's one deposit.
sil_scene_caption sil_experiment_caption(const sil_experiment *lab);

// Ends a stroke or a drag, and packs the setup.
bool sil_take_setup(sil_experiment *lab, sil_buffer *content, sil_error *error);

bool sil_restart_experiment(sil_experiment *lab, sil_error *error);

// Restarts with another scene, which may point into the present one.
bool sil_restart_with_scene(sil_experiment *lab, const sil_scene_file *scene, sil_error *error);

// Restarts with another field: a changed copy of the one in `sil_experiment_scene`.
bool sil_restart_with_field(sil_experiment *lab, const sil_field_def *field, sil_error *error);

// Restarts with the run's present cells as the setup's.
bool sil_start_from_present(sil_experiment *lab, sil_error *error);

// Restarts on a grid of the same extent and `width` cells across.
bool sil_regrid_experiment(sil_experiment *lab, int32_t width, sil_error *error);

// Whether `sil_regrid_experiment` would take that width, as far as can be told at no cost.
bool sil_check_regrid(const sil_experiment *lab, int32_t width, sil_error *error);

// Any command for the field. Rates and winds are refused if a tick would take too long, unless it
// took longer before.
bool sil_change_experiment(sil_experiment *lab, const sil_command *command, sil_error *error);

// Moves or renames a probe, which keeps its place in the list.
bool sil_replace_probe(sil_experiment *lab, size_t index, const sil_probe *probe, sil_error *error);

// Moves or changes a source, which keeps its place in the list.
bool sil_replace_source(sil_experiment *lab, size_t index, const sil_field_source *source,
                        sil_error *error);

// With an empty one, the scene goes by its file's name.
void sil_title_experiment(sil_experiment *lab, const char *title);

// Fails, saying why, if a tick would take too long.
bool sil_check_pace(const sil_experiment *lab, sil_error *error);

// One tick, unless a reaction has stopped the field. The series lacks its last sample until
// `sil_sample_series`.
void sil_step_experiment(sil_experiment *lab);

#endif
