// The files of presets/scenes, which the build puts into the library.
#ifndef SIL_IO_BUILT_IN_SCENES_H
#define SIL_IO_BUILT_IN_SCENES_H

typedef struct sil_built_in_scene {
    const char *name, *json;
} sil_built_in_scene;

// In the order of their names. The last has none.
extern const sil_built_in_scene sil_built_in_scenes[];

// NULL if no scene has that name.
const char *sil_find_scene_json(const char *name);

#endif
