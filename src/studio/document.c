#include "studio/document.h"

#include <string.h>

#include "core/error.h"
#include "import/import.h"
#include "studio/paths.h"

enum { UNDO_BUDGET = 128 << 20 };

sil_document sil_empty_document(const sil_document_kind *kind) {
    return (sil_document){.kind = kind, .history = {.budget = UNDO_BUDGET}};
}

void sil_close_document(sil_document *document) {
    sil_free_buffer(&document->content);
    sil_free_buffer(&document->saved);
    sil_clear_history(&document->history);
    sil_destroy_watch(document->watch);
    document->watch = NULL;
}

// Without memory for a watch, the file just goes unwatched.
static void adopt_path(sil_document *document, const char *path) {
    memmove(document->path, path, strlen(path) + 1);
    document->has_conflict = false;
    sil_destroy_watch(document->watch);
    document->watch = path[0] != '\0' ? sil_create_watch() : NULL;
    if (document->watch != NULL) {
        sil_watch_add(document->watch, path, NULL);
    }
}

// Takes over `next` if it `is_ready`, and closes it otherwise.
static bool replace(sil_document *document, sil_document *next, bool is_ready) {
    if (!is_ready) {
        sil_close_document(next);
        return false;
    }
    next->revision = document->revision + 1;
    next->opening = document->opening + 1;
    sil_close_document(document);
    *document = *next;
    return true;
}

static bool take_step(sil_document *document, sil_bytes content, sil_error *error) {
    sil_buffer copy = {0};
    if (!sil_set_buffer(&copy, content, error) ||
        !sil_push_state(&document->history, content, error)) {
        sil_free_buffer(&copy);
        return false;
    }
    document->revision += !sil_same_bytes(content, sil_bytes_of(document->content));
    sil_free_buffer(&document->content);
    document->content = copy;
    return true;
}

bool sil_start_document(sil_document *document, sil_bytes content, sil_error *error) {
    sil_document next = sil_empty_document(document->kind);
    return replace(document, &next,
                   sil_set_buffer(&next.saved, content, error) && take_step(&next, content, error));
}

bool sil_open_document(sil_document *document, const char *path, sil_error *error) {
    char absolute[SIL_PATH_CAPACITY];
    if (!sil_absolute_path(path, absolute, error)) {
        return false;
    }
    sil_document next = sil_empty_document(document->kind);
    adopt_path(&next, absolute);
    return replace(document, &next, sil_reload_document(&next, error));
}

bool sil_resume_document(sil_document *document, sil_bytes content, const char *path,
                         sil_error *error) {
    sil_document next = sil_empty_document(document->kind);
    adopt_path(&next, path);
    if (path[0] != '\0') {
        sil_reload_document(&next, NULL);
    }
    return replace(document, &next, take_step(&next, content, error));
}

bool sil_edit_document(sil_document *document, sil_bytes content, sil_error *error) {
    if (sil_same_bytes(content, sil_bytes_of(document->content))) {
        return true;
    }
    document->revision++;
    return sil_set_buffer(&document->content, content, error);
}

bool sil_commit_document(sil_document *document, sil_error *error) {
    return document->content.data == NULL ||
           sil_push_state(&document->history, sil_bytes_of(document->content), error);
}

bool sil_travel_document(sil_document *document, sil_way way, sil_error *error) {
    if (!sil_commit_document(document, error)) {
        return false;
    }
    if (sil_travel(&document->history, way) &&
        !sil_edit_document(document, sil_current_state(&document->history), error)) {
        sil_travel(&document->history, way == SIL_UNDO ? SIL_REDO : SIL_UNDO);
        return false;
    }
    return true;
}

bool sil_has_unsaved_changes(const sil_document *document) {
    return document->content.data != NULL &&
           (document->saved.data == NULL ||
            !document->kind->saves_alike(sil_bytes_of(document->content),
                                         sil_bytes_of(document->saved)));
}

bool sil_save_document(sil_document *document, const char *path, sil_error *error) {
    const sil_bytes content = sil_bytes_of(document->content);
    char absolute[SIL_PATH_CAPACITY];
    sil_buffer saved = {0};
    if (!sil_check_replaceable(path, error) || !sil_absolute_path(path, absolute, error) ||
        !sil_commit_document(document, error) || !sil_set_buffer(&saved, content, error) ||
        !document->kind->write(content, absolute, error)) {
        sil_free_buffer(&saved);
        return false;
    }
    adopt_path(document, absolute);
    sil_free_buffer(&document->saved);
    document->saved = saved;
    return true;
}

static bool reload(sil_document *document, bool keeps_workspace, sil_error *error) {
    sil_buffer read = {0};
    sil_buffer next = {0};
    bool ok = document->kind->read(document->path, &read, error) &&
              sil_set_buffer(&next, sil_bytes_of(read), error);
    if (ok && keeps_workspace) {
        document->kind->copy_workspace(sil_bytes_of(document->content), &next);
    }
    ok = ok && sil_commit_document(document, error) &&
         take_step(document, sil_bytes_of(next), error);
    sil_free_buffer(&next);
    if (!ok) {
        sil_free_buffer(&read);
        return false;
    }
    sil_free_buffer(&document->saved);
    document->saved = read;
    document->has_conflict = false;
    return true;
}

bool sil_reload_document(sil_document *document, sil_error *error) {
    return reload(document, false, error);
}

static bool has_edits_outside_workspace(const sil_document *document) {
    sil_buffer saved = {0};
    if (document->kind->copy_workspace == NULL || document->saved.data == NULL ||
        !sil_set_buffer(&saved, sil_bytes_of(document->saved), NULL)) {
        return true;
    }
    document->kind->copy_workspace(sil_bytes_of(document->content), &saved);
    const bool has =
        !document->kind->saves_alike(sil_bytes_of(document->content), sil_bytes_of(saved));
    sil_free_buffer(&saved);
    return has;
}

sil_file_news sil_poll_document(sil_document *document, sil_error *error) {
    if (document->watch == NULL || sil_watch_poll(document->watch) == 0) {
        return SIL_FILE_UNCHANGED;
    }
    const bool has_edits = sil_has_unsaved_changes(document);
    if (has_edits && has_edits_outside_workspace(document)) {
        document->has_conflict = true;
        return SIL_FILE_CONFLICTS;
    }
    if (reload(document, has_edits, error)) {
        return SIL_FILE_RELOADED;
    }
    return SIL_FILE_BROKEN;
}

// No state is known to match the file any more.
void sil_keep_edits(sil_document *document) {
    sil_free_buffer(&document->saved);
    document->has_conflict = false;
}
