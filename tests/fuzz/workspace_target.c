// A workspace that is accepted must be written, and read back the same.
#include <string.h>

#include "fuzz/targets.h"
#include "studio/editor/draft.h"

bool fuzz_workspace(fuzz_input input) {
    static sil_draft draft;
    static sil_draft again;
    static sil_drag route;
    draft.file.effect.count = 3;
    strcpy(draft.file.effect.emitters[1].name, "smoke");
    again.file = draft.file;
    sil_error error = {0};
    if (!check_outcome(sil_parse_workspace((const char *)input.bytes, input.size, sandbox_folder(),
                                           &draft, &error),
                       &error)) {
        return false;
    }
    route.count = 0;
    sil_restore_drag(&draft.workspace.path, &route);
    REQUIRE(route.count == (size_t)draft.workspace.path.count);
    sil_text text = {0};
    require_outcome(sil_format_workspace(&draft, NULL, &text, &error) &&
                        sil_parse_workspace(text.chars, text.length, NULL, &again, &error),
                    &error);
    sil_free_text(&text);
    REQUIRE(again.muted == draft.muted && again.soloed == draft.soloed);
    REQUIRE(sil_same_workspace(&again.workspace, &draft.workspace));
    return true;
}
