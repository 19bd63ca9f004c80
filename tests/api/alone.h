// For a program against the API that is one file.
#ifndef TESTS_API_ALONE_H
#define TESTS_API_ALONE_H

#include "api.h"

#include <stdio.h>
#include <stdlib.h>

void fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s is false\n", file, line, condition);
    exit(EXIT_FAILURE);
}

#endif
