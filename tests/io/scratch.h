// Files for the readers' tests, in a temporary working directory that is removed at exit.
#ifndef TESTS_IO_SCRATCH_H
#define TESTS_IO_SCRATCH_H

#include "sillage/io.h"
#include "support/support.h"

// Makes an empty directory the working one.
void enter_scratch(void);

void put_file(const char *path, const char *text);

#endif
