// What an editor works on: bytes of any kind, with their file, their undo steps, and a watch for
// outside changes to the file. A call that fails leaves the content as it was.
#ifndef SIL_STUDIO_DOCUMENT_H
#define SIL_STUDIO_DOCUMENT_H

#include "core/words.h"
#include "player/watch.h"
#include "sillage/io.h"
#include "studio/history.h"

typedef struct sil_document_kind {
    const char *name;      // One word, such as "effect".
    const char *extension; // With its dot.
    bool (*read)(const char *path, sil_buffer *content, sil_error *error);
    bool (*write)(sil_bytes content, const char *path, sil_error *error);
    // Whether both would be saved alike.
    bool (*saves_alike)(sil_bytes a, sil_bytes b);
    // Unsaved work, which need not be valid, in a form that every later version reads.
    bool (*put)(sil_writer *writer, sil_bytes content, sil_error *error);
    bool (*take)(sil_reader *reader, sil_buffer *content, sil_error *error);
    // Copies what is saved beside the file and not in it. NULL for a kind that has nothing there.
    void (*copy_workspace)(sil_bytes from, sil_buffer *to);
} sil_document_kind;

// Read its members freely, and change them through the calls.
typedef struct sil_document {
    const sil_document_kind *kind;
    sil_buffer content;           // With the edit that is under way.
    sil_buffer saved;             // As last opened or saved; empty if that is not known.
    char path[SIL_PATH_CAPACITY]; // Absolute; empty without a file.
    sil_history history;
    sil_watch *watch;
    uint64_t revision; // Changes with the content.
    uint64_t opening;  // Changes when another document takes this one's place.
    bool has_conflict; // The file changed under unsaved edits.
} sil_document;

// Empty until it is started or opened.
sil_document sil_empty_document(const sil_document_kind *kind);
void sil_close_document(sil_document *document);

// Each forgets the undo steps. A started document has no file, and nothing to save yet.
bool sil_start_document(sil_document *document, sil_bytes content, sil_error *error);
bool sil_open_document(sil_document *document, const char *path, sil_error *error);

// Unsaved content for `path`, which may be empty or unreadable.
bool sil_resume_document(sil_document *document, sil_bytes content, const char *path,
                         sil_error *error);

// All edits up to a commit are one undo step.
bool sil_edit_document(sil_document *document, sil_bytes content, sil_error *error);
bool sil_commit_document(sil_document *document, sil_error *error);

// Commits first. With no step that way, it succeeds and does nothing.
bool sil_travel_document(sil_document *document, sil_way way, sil_error *error);

bool sil_has_unsaved_changes(const sil_document *document);

// `path` becomes its file.
bool sil_save_document(sil_document *document, const char *path, sil_error *error);

// Takes the file's content, as a step that can be undone.
bool sil_reload_document(sil_document *document, sil_error *error);

typedef enum sil_file_news {
    SIL_FILE_UNCHANGED,
    SIL_FILE_RELOADED,
    SIL_FILE_CONFLICTS, // Nothing was loaded, since it has unsaved edits.
    SIL_FILE_BROKEN     // The error says how.
} sil_file_news;

// Call it a few times a second.
sil_file_news sil_poll_document(sil_document *document, sil_error *error);

// Ends a conflict in favour of the edits.
void sil_keep_edits(sil_document *document);

#endif
