// The core from C++: prints where a particle is after falling for two seconds.
#include <cstdio>
#include <memory>
#include <sillage/sillage.h>

int main() {
    const sil_system_def def = sil_default_system_def();
    const std::unique_ptr<sil_system, void (*)(sil_system *)> system(sil_create_system(&def),
                                                                     sil_destroy_system);
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.lifetime = {9, 9};
    desc.gravity = {0, -10};
    sil_block block;
    if (!system || !sil_play(system.get(), &desc, 0, {0, 0}) ||
        !sil_update(system.get(), 2, {0, 0}) || sil_sample(system.get(), 0, &block) != 1) {
        return 1;
    }
    std::printf("%.3f\n", static_cast<double>(block.samples.y[0]));
}
