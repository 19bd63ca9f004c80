// Time: the transport, the ruler with its loop region, and a row for each emitter.
#ifndef SIL_STUDIO_EDITOR_TIMELINE_HPP
#define SIL_STUDIO_EDITOR_TIMELINE_HPP

#include "studio/editor/session.hpp"

namespace studio {

void advance_time(EditorSession &session, double seconds);
void toggle_playing(EditorSession &session);

// Pauses, and moves by whole ticks.
void step_time(EditorSession &session, int ticks);

class Timeline {
  public:
    explicit Timeline(EditorSession &session) : session_(session) {
    }

    float wanted_height() const;

    // True if the selected emitter is to be renamed.
    bool draw(const ImRect &place);

    // Lets the length follow the effect again.
    void reset() {
        chosen_length_ = 0;
    }

  private:
    float x_of(double time) const;
    double time_at(float x) const;
    void update_length();
    void draw_transport();
    void scrub(const char *id, const ImRect &place);
    void draw_thing_times(const sil_thing &thing, const ImRect &ruler);
    void draw_ruler(const ImRect &place);
    void drag_region_end(const char *id, double &time, const ImRect &ruler, float side);
    void draw_bar(int emitter, const ImRect &row);
    bool draw_rows(const ImRect &place);

    EditorSession &session_;
    float left_ = 0, right_ = 1; // Of the tracks.
    double chosen_length_ = 0;
    double grabbed_delay_ = 0;
    int seen_selected_ = 0;
};

} // namespace studio

#endif
