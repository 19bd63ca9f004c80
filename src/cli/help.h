// To be deleted when command_lab.c no longer includes it.
#include "cli/command.h"
