// A modal dialogue that chooses a file.
#ifndef SIL_STUDIO_WIDGETS_FILE_BROWSER_H
#define SIL_STUDIO_WIDGETS_FILE_BROWSER_H

#include <memory>
#include <string>

class sil_file_browser {
  public:
    sil_file_browser();
    ~sil_file_browser();

    // Both may be called from anywhere, a menu included. `extensions` is such as ".png .jpg", or
    // empty for any file. `start` is a folder, a file's path, or empty for the folder last seen.
    // A file that `lists` refuses is not shown, but its name can be typed.
    void ask_to_open(const char *title, const char *extensions, const char *start,
                     bool (*lists)(const char *path) = nullptr);

    // A name without one of the extensions gets the first. Asks before it offers an existing file.
    void ask_to_save(const char *title, const char *extensions, const char *start);

    // Call it in every frame, outside any window. True in the frame in which a file is chosen.
    bool draw();

    // False once a file is chosen or the dialogue is cancelled.
    bool is_open() const;

    // The chosen file's absolute path.
    const std::string &path() const;

  private:
    struct dialogue;
    std::unique_ptr<dialogue> self;
};

#endif
