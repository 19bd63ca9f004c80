#include "fuzz/targets.h"

// The importers and the snapshots tell formats by content, so their targets differ only in seeds.
const fuzz_target fuzz_targets[] = {
    {"effect", fuzz_effect, FUZZ_JSON},       {"scene", fuzz_scene, FUZZ_JSON},
    {"grid", fuzz_grid, FUZZ_TEXT},           {"path", fuzz_path, FUZZ_TEXT},
    {"snapshot", fuzz_snapshot, FUZZ_WORDS},  {"recording", fuzz_recording, FUZZ_RECORDS},
    {"plist", fuzz_import, FUZZ_TEXT},        {"bplist", fuzz_import, FUZZ_BYTES},
    {"pex", fuzz_import, FUZZ_TEXT},          {"pixi", fuzz_import, FUZZ_JSON},
    {"image", fuzz_image, FUZZ_BYTES},        {"world", fuzz_snapshot, FUZZ_WORDS},
    {"workspace", fuzz_workspace, FUZZ_JSON}, {"atlas", fuzz_atlas, FUZZ_JSON},
    {"palette", fuzz_palette, FUZZ_TEXT},     {"abi", fuzz_abi, FUZZ_BYTES},
    {"reaction", fuzz_reaction, FUZZ_TEXT},   {0},
};

bool run_target(const fuzz_target *target, fuzz_input input) {
    enter_sandbox(input);
    const bool is_accepted = target->run(input);
    leave_sandbox();
    return is_accepted;
}
