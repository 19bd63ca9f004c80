// The settings of what a scene holds beside its field.
#ifndef SIL_SCENE_SCENE_TABLE_H
#define SIL_SCENE_SCENE_TABLE_H

#include "field/field_table.h"
#include "sillage/scene.h"

extern const sil_table sil_system_table, sil_source_table, sil_probe_table, sil_deposit_table,
    sil_agents_table;

#endif
