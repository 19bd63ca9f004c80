// The studio_ figures: the editor's frame after an edit or a jump, and an ordinary one. The
// fountain is in WORLD space on a dragged path, where seeking costs most. Panels are left out.
#include "bench/bench.h"

#ifdef SIL_HAS_STUDIO

#include <math.h>
#include <stdlib.h>

#include "bench/fountain.h"
#include "core/error.h"
#include "core/host.h"
#include "studio/editor/draft.h"
#include "studio/editor/preview.h"

enum { LIVING = 100000, FIRST_SECOND = 10, SECONDS = 40 };

typedef struct bench_editor {
    sil_document document;
    sil_draft draft;
    sil_preview *preview;
    sil_canvas *canvas;
    sil_rgba8 pixels[FOUNTAIN_WIDTH * FOUNTAIN_HEIGHT];
    int turn;
    bool is_right;
    sil_error *error;
} bench_editor;

static sil_vec2 nozzle_at(double time) {
    return (sil_vec2){(float)(100 * sin(time)), 0};
}

static double draw(bench_editor *editor) {
    const sil_preview *const preview = editor->preview;
    sil_picture picture =
        sil_system_picture(preview->system, &preview->shown, (sil_bounds){.max = {1, 1}},
                           FOUNTAIN_WIDTH, FOUNTAIN_HEIGHT);
    picture.panels[0].view = fountain_view();
    const sil_target target = sil_picture_target(&picture, editor->pixels);
    editor->is_right &=
        sil_draw_picture(editor->canvas, preview->sprites, &picture, &target, editor->error);
    return editor->pixels[0].r;
}

// As the plain window does it, by an update.
static double play_on(void *context) {
    bench_editor *const editor = context;
    const double time = editor->preview->time += 1.0 / SIL_TICKS_PER_SECOND;
    sil_update(editor->preview->system, time, nozzle_at(time));
    return draw(editor);
}

static double edit(void *context) {
    bench_editor *const editor = context;
    sil_draft_reseed(&editor->draft);
    editor->is_right &=
        sil_edit_document(&editor->document, (sil_bytes){&editor->draft, sizeof editor->draft},
                          editor->error) &&
        sil_commit_document(&editor->document, editor->error) &&
        sil_show_effect(editor->preview, &editor->draft.file, NULL, editor->error);
    return draw(editor);
}

static double jump(void *context) {
    bench_editor *const editor = context;
    sil_seek_preview(editor->preview, FIRST_SECOND + fmod(17.31 * editor->turn++, SECONDS));
    return draw(editor);
}

static bool measure(bench_run *run, const char *key, bench_work *work) {
    bench_editor *const editor = calloc(1, sizeof *editor);
    if (editor == NULL) {
        return SIL_FAIL_MEMORY(&run->error, "out of memory for %s", key);
    }
    editor->error = &run->error;
    editor->document = sil_empty_document(&sil_draft_kind);
    editor->draft.file.effect.count = 1;
    editor->draft.file.effect.emitters[0] = fountain_desc(LIVING, 8);
    editor->draft.file.effect.emitters[0].simulation_space = SIL_SPACE_WORLD;
    editor->preview = sil_create_preview(&run->host, &run->error);
    editor->canvas = sil_create_canvas(&run->host);
    editor->is_right = (editor->preview != NULL && editor->canvas != NULL) ||
                       SIL_FAIL_MEMORY(&run->error, "out of memory for %s", key);
    if (editor->is_right) {
        for (int tick = 0; tick < SIL_MAX_DRAG_TICKS; tick++) {
            const double time = (double)tick / SIL_TICKS_PER_SECOND;
            sil_extend_drag(&editor->preview->route, time, nozzle_at(time));
        }
        sil_seek_preview(editor->preview, FIRST_SECOND);
        edit(editor);
        const double seconds = bench_time(work, editor, 0.5);
        editor->is_right =
            editor->is_right && (sil_get_living_count(editor->preview->system) > LIVING * 0.98 ||
                                 SIL_FAIL(&run->error, "%s has too few particles", key));
        if (editor->is_right) {
            bench_print(run, key, seconds * 1e3);
        }
    }
    const bool is_right = editor->is_right;
    sil_close_document(&editor->document);
    sil_destroy_preview(editor->preview);
    sil_destroy_canvas(editor->canvas);
    free(editor);
    return is_right;
}

bool bench_studio(bench_run *run) {
    static const struct {
        const char *key;
        bench_work *work;
    } workloads[] = {{"studio_frame_ms_100k", play_on},
                     {"studio_edit_ms_100k", edit},
                     {"studio_jump_ms_100k", jump}};
    bool is_right = true;
    for (size_t i = 0; is_right && i < SIL_COUNT_OF(workloads); i++) {
        is_right = !bench_wants(run, workloads[i].key) ||
                   measure(run, workloads[i].key, workloads[i].work);
    }
    return is_right;
}

#else

bool bench_studio(bench_run *run) {
    (void)run;
    return true;
}

#endif
