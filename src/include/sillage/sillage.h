// All of sillage::core. Files are in sillage/io.h, and drawing through SDL in sillage/sdl.h.
#ifndef SILLAGE_SILLAGE_H
#define SILLAGE_SILLAGE_H

#include "sillage/base.h"
#include "sillage/batcher.h"
#include "sillage/canvas.h"
#include "sillage/desc.h"
#include "sillage/effect.h"
#include "sillage/field.h"
#include "sillage/pool.h"
#include "sillage/presets.h"
#include "sillage/quads.h"
#include "sillage/scene.h"
#include "sillage/sprite.h"
#include "sillage/style.h"
#include "sillage/system.h"
#include "sillage/world.h"

#endif
