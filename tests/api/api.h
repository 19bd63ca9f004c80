// A program written against the released API, which uses all of it. It must go on building and
// passing as it is: a later release only adds to it.
#ifndef TESTS_API_H
#define TESTS_API_H

#include <sillage/image.h>
#include <sillage/io.h>
#include <sillage/sdl.h>
#include <sillage/sillage.h>

#include <math.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __FILE__, __LINE__))
#define NEAR(actual, expected) (fabs((double)(actual) - (expected)) < 1e-4)

_Noreturn void fail(const char *condition, const char *file, int line);

// One white particle, 2 units square, that flies right at 4 units a second for 2 seconds.
sil_desc bullet(void);

// It has played `desc` at the origin from time 0 to `seconds`.
sil_system *played(const sil_desc *desc, double seconds);

void check_pins(void);
void use_particles(void);
void use_field(void);
void use_drawing(void);
void use_files(void);
void use_errors(void);
void use_world(void);

#endif
