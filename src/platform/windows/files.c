#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

#include "platform/system.h"
#include "platform/windows/convert.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

// Virus scanners and indexers open a file just after it is written, and block a rename meanwhile.
enum { RENAME_ATTEMPTS = 20, RENAME_PAUSE_MS = 25 };

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    default:
        return EIO;
    }
}

// Passes on the result of a call to Windows, with the cause of a failure in errno.
static bool checked(bool ok) {
    if (!ok) {
        errno = errno_of(GetLastError());
    }
    return ok;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation,
                          DWORD flags) {
    wchar_t wide[SIL_PATH_SIZE];
    HANDLE handle = sil_widen(path, wide)
                        ? CreateFileW(wide, access, sharing, NULL, creation, flags, NULL)
                        : INVALID_HANDLE_VALUE;
    checked(handle != INVALID_HANDLE_VALUE);
    return handle;
}

// For asking about a file or a folder, which no other program's hold on it prevents.
static HANDLE open_to_inspect(const char *path) {
    return open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS);
}

// Windows counts tenths of a microsecond from 1601.
static time_t seconds_of(LARGE_INTEGER time) {
    return (time_t)(time.QuadPart / 10000000 - 11644473600);
}

static sil_file_info info_of(HANDLE handle) {
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        return (sil_file_info){.kind = type == FILE_TYPE_PIPE ? SIL_FILE_PIPE : SIL_FILE_DEVICE};
    }
    BY_HANDLE_FILE_INFORMATION file;
    FILE_BASIC_INFO times;
    if (!checked(GetFileInformationByHandle(handle, &file) &&
                 GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times))) {
        return (sil_file_info){0};
    }
    const bool is_folder = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (sil_file_info){.kind = is_folder ? SIL_FILE_FOLDER : SIL_FILE_REGULAR,
                           .size = (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
                           .disk = file.dwVolumeSerialNumber,
                           .number = (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow,
                           .written = seconds_of(times.LastWriteTime),
                           .changed = seconds_of(times.ChangeTime)};
}

sil_file_info sil_inspect_file(const char *path) {
    HANDLE handle = open_to_inspect(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return (sil_file_info){0};
    }
    const sil_file_info info = info_of(handle);
    CloseHandle(handle);
    return info;
}

sil_file_info sil_inspect_stream(FILE *stream) {
    // A program without a console may have no standard streams.
    return _fileno(stream) >= 0 ? info_of(sil_handle_of(stream)) : (sil_file_info){0};
}

static bool get_attributes(const char *path, DWORD *attributes) {
    wchar_t wide[SIL_PATH_SIZE];
    *attributes = sil_widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return checked(*attributes != INVALID_FILE_ATTRIBUTES);
}

bool sil_is_name_taken(const char *path) {
    DWORD attributes;
    return get_attributes(path, &attributes);
}

bool sil_is_same_name(const char *first, const char *second) {
    wchar_t one[SIL_PATH_SIZE];
    wchar_t other[SIL_PATH_SIZE];
    return sil_widen(first, one) && sil_widen(second, other) &&
           CompareStringOrdinal(one, -1, other, -1, TRUE) == CSTR_EQUAL;
}

// On a folder, the read-only mark means only that Explorer shows it in a special way.
bool sil_may_write(const char *path) {
    DWORD attributes;
    if (!get_attributes(path, &attributes)) {
        return false;
    }
    errno = EACCES;
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ||
           (attributes & FILE_ATTRIBUTE_READONLY) == 0;
}

bool sil_real_path(const char *path, char real[SIL_PATH_SIZE]) {
    HANDLE handle = open_to_inspect(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    wchar_t wide[SIL_PATH_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(handle, wide, SIL_PATH_SIZE, VOLUME_NAME_DOS);
    const bool is_found = checked(length > 0);
    CloseHandle(handle);
    if (!is_found || length >= SIL_PATH_SIZE) {
        errno = is_found ? ENAMETOOLONG : errno;
        return false;
    }
    // It comes as \\?\C:\folder or as \\?\UNC\server\share, forms that allow no slash and no "..".
    const bool is_share = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    if (is_share) {
        wide[6] = L'\\';
    }
    return checked(sil_narrow(wide + (is_share ? 6 : 4), real));
}

// A link that leads nowhere is left as it is, and so is replaced by what is written.
bool sil_follow_links(char path[SIL_PATH_SIZE]) {
    DWORD attributes;
    return !get_attributes(path, &attributes) || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 ||
           !sil_file_exists(path) || sil_real_path(path, path);
}

static FILE *stream_on_descriptor(int descriptor, const char *mode) {
    FILE *const stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (descriptor >= 0 && stream == NULL) {
        _close(descriptor);
    }
    return stream;
}

// fopen() would keep every program, this one too, from renaming or removing the open file.
static FILE *open_stream(const char *path, bool writes, DWORD sharing, DWORD creation) {
    HANDLE handle = open_handle(path, writes ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ,
                                sharing, creation, FILE_ATTRIBUTE_NORMAL);
    if (handle == INVALID_HANDLE_VALUE) {
        // Windows says only that access to a folder is denied.
        const int cause = errno;
        const bool is_folder = cause == EACCES && sil_inspect_file(path).kind == SIL_FILE_FOLDER;
        errno = !is_folder ? cause : creation == CREATE_NEW ? EEXIST : EISDIR;
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, writes ? _O_WRONLY : _O_RDONLY);
    if (descriptor < 0) {
        CloseHandle(handle);
    }
    return stream_on_descriptor(descriptor, writes ? "wb" : "rb");
}

FILE *sil_open_to_read(const char *path) {
    return open_stream(path, false, SHARE_ALL, OPEN_EXISTING);
}

// Here a file inherits its permissions from its folder.
FILE *sil_create_file(const char *path, const char *model) {
    (void)model;
    return open_stream(path, true, SHARE_ALL, CREATE_NEW);
}

FILE *sil_open_device(const char *path) {
    return open_stream(path, true, SHARE_ALL, OPEN_EXISTING);
}

FILE *sil_duplicate_standard_output(void) {
    return stream_on_descriptor(_dup(_fileno(stdout)), "wb");
}

bool sil_sync_file(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream) &&
           (GetFileType(sil_handle_of(stream)) != FILE_TYPE_DISK ||
            checked(FlushFileBuffers(sil_handle_of(stream))));
}

bool sil_rename_file(const char *from, const char *to) {
    wchar_t old_name[SIL_PATH_SIZE];
    wchar_t new_name[SIL_PATH_SIZE];
    if (!checked(sil_widen(from, old_name) && sil_widen(to, new_name))) {
        return false;
    }
    for (int attempt = 1;; attempt++) {
        if (checked(MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING))) {
            return true;
        }
        if ((errno != EACCES && errno != EBUSY) || attempt == RENAME_ATTEMPTS) {
            return false;
        }
        Sleep(RENAME_PAUSE_MS);
    }
}

bool sil_link_file(const char *existing, const char *name) {
    wchar_t old_name[SIL_PATH_SIZE];
    wchar_t new_name[SIL_PATH_SIZE];
    return checked(sil_widen(existing, old_name) && sil_widen(name, new_name) &&
                   CreateHardLinkW(new_name, old_name, NULL));
}

bool sil_remove_file(const char *path) {
    wchar_t wide[SIL_PATH_SIZE];
    return checked(sil_widen(path, wide) && DeleteFileW(wide));
}

bool sil_create_folder(const char *path) {
    wchar_t wide[SIL_PATH_SIZE];
    return checked(sil_widen(path, wide) && CreateDirectoryW(wide, NULL));
}

bool sil_remove_folder(const char *path) {
    wchar_t wide[SIL_PATH_SIZE];
    return checked(sil_widen(path, wide) && RemoveDirectoryW(wide));
}

bool sil_visit_folder(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    char text[SIL_PATH_SIZE];
    wchar_t pattern[SIL_PATH_SIZE];
    if (!sil_join_path(path, "*", text, NULL)) {
        errno = ENAMETOOLONG;
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search =
        sil_widen(text, pattern) ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        // The root of an empty drive does not even hold "." and "..".
        return checked(GetLastError() == ERROR_FILE_NOT_FOUND);
    }
    bool goes_on;
    do {
        goes_on = !sil_narrow(entry.cFileName, text) || strcmp(text, ".") == 0 ||
                  strcmp(text, "..") == 0 || visit(text, user);
    } while (goes_on && FindNextFileW(search, &entry));
    const bool ok = !goes_on || checked(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return ok;
}

// An open file that is not shared for writing is its own lock.
FILE *sil_lock_file(const char *path, bool creates) {
    return open_stream(path, true, FILE_SHARE_DELETE, creates ? CREATE_NEW : OPEN_EXISTING);
}
