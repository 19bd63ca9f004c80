// The parts of a scene's "field" that have readers of their own. Each accepts an absent value, and
// replaces what an earlier call read. The caller frees the scene after a failure too.
#ifndef SIL_IO_JSON_FIELD_PARTS_H
#define SIL_IO_JSON_FIELD_PARTS_H

#include "io/json/json.h"
#include "io/tables/grid_file.h"

typedef struct sil_field_reader {
    const char *directory; // Where paths start.
    bool is_override;
    const sil_load_options *options;
    sil_scene_file *scene;
    sil_error *error;
} sil_field_reader;

// The words of a file, by the value of their enum. Each list ends with NULL.
extern const char *const sil_edge_words[], *const sil_flow_words[], *const sil_paint_words[];

// A grid file's path, rows of runs or a flat array, as cells to `free`. NULL on failure.
double *sil_read_grid_value(const sil_field_reader *reader, sil_json value, sil_grid_shape shape);

// Zeroed room for the items of `array`, to `free`. `form` shows one in a message. NULL on failure.
void *sil_allocate_items(const sil_json *array, size_t item_size, const char *form,
                         sil_error *error);

// An array of exactly `count` numbers.
bool sil_read_numbers(sil_json array, const char *form, double *numbers, size_t count,
                      sil_error *error);

bool sil_read_edges(const sil_field_reader *reader, sil_json value);
bool sil_read_walls(const sil_field_reader *reader, sil_json array);
bool sil_read_flow(const sil_field_reader *reader, sil_json object);
bool sil_read_deposits(const sil_field_reader *reader, sil_json array);
bool sil_read_sources(const sil_field_reader *reader, sil_json array);
bool sil_read_probes(const sil_field_reader *reader, sil_json array);
bool sil_read_agents(const sil_field_reader *reader, sil_json object);

#endif
