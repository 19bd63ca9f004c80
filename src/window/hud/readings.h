// Only forwards: include window/hud/hud.h instead.
#include "window/hud/hud.h"
