// Only forwards: include player/source.h instead.
#include "player/source.h"
