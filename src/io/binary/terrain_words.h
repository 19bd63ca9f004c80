#include "io/binary/scene_words.h"
