#include <stdio.h>
#include <stdlib.h>

#include "api.h"

void fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s is false\n", file, line, condition);
    exit(EXIT_FAILURE);
}

sil_desc bullet(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.lifetime = sil_range_float(2, 2);
    desc.direction = (sil_vec2){1, 0};
    desc.speed = sil_range_float(4, 4);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){2, 2}, (sil_vec2){2, 2});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 1, 1, 1}, (sil_color){1, 1, 1, 1});
    return desc;
}

sil_system *played(const sil_desc *desc, double seconds) {
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    CHECK(system != NULL && sil_play(system, desc, 0, (sil_vec2){0, 0}));
    CHECK(sil_update(system, seconds, (sil_vec2){0, 0}));
    return system;
}

int main(void) {
    check_pins();
    use_particles();
    use_field();
    use_drawing();
    use_files();
    use_errors();
    use_world();
    return EXIT_SUCCESS;
}
