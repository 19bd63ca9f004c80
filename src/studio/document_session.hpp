// A document as its user meets it: opening, saving, undo, the questions before work is lost, crash
// recovery, reloading and notices. It serves any kind of document.
#ifndef SIL_STUDIO_DOCUMENT_SESSION_HPP
#define SIL_STUDIO_DOCUMENT_SESSION_HPP

#include <functional>
#include <string>

#include "studio/controls.hpp"
#include "studio/tool.hpp"
#include "studio/widgets/file_browser.h"

extern "C" {
#include "studio/recovery.h"
}

namespace studio {

class DocumentSession {
  public:
    explicit DocumentSession(const sil_document_kind *kind);
    ~DocumentSession();
    DocumentSession(const DocumentSession &) = delete;
    DocumentSession &operator=(const DocumentSession &) = delete;

    // Before the tool reads the document. Returns whether the frame's key is left for the tool.
    bool begin_frame(const Input &input);

    // After the tool has edited the document, outside any window. What was edited while one control
    // was held becomes one undo step. Notices appear at the foot of `view_area`.
    void end_frame(const ImRect &view_area, sil_screen &screen);

    void file_menu_items();
    void leaving_menu_items();
    void edit_menu_items();
    void undo_buttons();

    // Each of these happens at the end of the frame, once the document has the frame's edits.
    void save();
    void open(const std::string &path);
    void quit();
    void go_back(); // To the demo, which then plays the document's file. `has_quit` becomes true.

    // Does `action` once unsaved changes are saved or given up.
    void leave_for(std::function<void()> action);

    void notify(const std::string &text, double seconds = 3);

    // Shows the error unless `ok`, which it returns.
    bool check(bool ok, const sil_error &error);

    bool has_quit() const {
        return has_quit_;
    }

    // The file's name, or else `untitled`.
    std::string title() const;

    // The file's path without its extension, or else `untitled`: what exports are named after.
    std::string file_stem() const;

    sil_document document;
    std::string untitled = "untitled";
    const char *tool_name = "editor";
    sil_tool_end *end = nullptr; // From `sil_tool_start`. With it,
    char back_key = 'E';         // this key goes back to the demo.

  private:
    bool take_key(const Input &input);
    void travel(sil_way way);
    void ask_to_open();
    void ask_to_save();
    void save_to(const std::string &path);
    void poll();
    void draw_browser();
    void ask_about_changes();
    void offer_recovery();
    void draw_notice(const ImRect &view_area);

    sil_file_browser browser_;
    std::function<void()> deferred_, after_saving_;
    sil_recovery recovery_{}, found_{};
    sil_document recovered_;
    double next_poll_ = 0, next_copy_ = 0;
    std::string notice_;
    double notice_end_ = 0;
    ImGuiID held_ = 0;
    bool is_saving_ = false; // What the browser is open for.
    bool must_ask_ = false, has_quit_ = false, has_recovery_failed_ = false, is_notice_bad_ = false;
};

} // namespace studio

#endif
