// Folders and paths, as the file browser needs them.
#ifndef SIL_STUDIO_WIDGETS_FOLDER_H
#define SIL_STUDIO_WIDGETS_FOLDER_H

#include "sillage/io.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_folder_entry {
    char *name;
    bool is_folder;
    uint64_t size;
} sil_folder_entry;

// Folders first, then by name without regard to case, with "frame 9" before "frame 10".
typedef struct sil_folder {
    char path[SIL_PATH_CAPACITY]; // Absolute, without links.
    sil_folder_entry *entries;
    size_t count;
} sil_folder;

// Replaces `folder`, which starts as zeros, by the folders and the files of `extensions` in `path`.
// Names that start with a dot are left out. A failure changes nothing.
bool sil_list_folder(const char *path, const char *extensions, sil_folder *folder,
                     sil_error *error);

void sil_free_folder(sil_folder *folder);

// Takes out the files whose paths `keeps` refuses.
void sil_filter_folder(sil_folder *folder, bool (*keeps)(const char *path));

// Two such filters, which tell the JSON of a sheet or an atlas from other JSON by its first key.
bool sil_may_be_document(const char *path);
bool sil_may_be_sprite(const char *path);

// `extensions` is such as ".png .jpg", and allows anything if it is empty. Case does not matter.
bool sil_has_extension(const char *name, const char *extensions);

typedef enum sil_path_kind { SIL_PATH_FOLDER, SIL_PATH_FILE, SIL_PATH_NEW_FILE } sil_path_kind;

typedef struct sil_path_choice {
    sil_path_kind kind;
    char path[SIL_PATH_CAPACITY];
} sil_path_choice;

// What `typed` means in `folder`: it may be absolute, relative, or start with "~/". To open, a file
// must be readable. To save, its folder must be writable, and it gets the first of the extensions
// if it has none of them.
bool sil_choose_path(const char *folder, const char *typed, const char *extensions, bool saves,
                     sil_path_choice *choice, sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
