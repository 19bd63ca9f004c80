// The steps of reading an effect, which scenes share. None of them validates unless it says so.
#ifndef SIL_IO_JSON_EFFECT_FILE_H
#define SIL_IO_JSON_EFFECT_FILE_H

#include "io/json/json.h"
#include "io/scene_limits.h"
#include "io/suggest.h"
#include "platform/paths.h"
#include "sillage/io.h"

// Whether a preset, an effect of the gallery or a built-in scene has that name.
bool sil_is_built_in(const char *name);

// Fails, suggesting a preset, if `name` is a bare word and there is no file at its `path`.
bool sil_check_source(const char *name, const char *path, sil_error *error);

// A file's tree, or {"preset": NAME} for a preset. Messages name `name_or_path`.
cJSON *sil_load_source(const char *name_or_path, const sil_load_options *options, sil_error *error);

// Tells the caller, if it has asked, that the file is about to be read.
void sil_announce_file(const sil_load_options *options, const char *path);

// The default effect, with the name and directory of the file at `path`.
bool sil_start_effect(const char *path, sil_effect_file *effect, sil_error *error);

// Changes `effect` by the keys of an effect's object.
bool sil_read_effect(const sil_json *object, sil_effect_file *effect, sil_error *error);

// Applies the overrides that are not the field's, and validates. `object` is for the message.
bool sil_finish_effect(const sil_json *object, const sil_load_options *options,
                       sil_effect_file *effect, sil_error *error);

// All of the above for the tree of the file at `path`, which is not put in the message.
bool sil_read_effect_file(const cJSON *tree, const char *path, const sil_load_options *options,
                          sil_effect_file *effect, sil_error *error);

// Puts "override KEY=VALUE: " before the message.
void sil_blame_override(const char *override, sil_error *error);

#endif
