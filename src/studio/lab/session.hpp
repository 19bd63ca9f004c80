// What the lab's panels share.
#ifndef SIL_STUDIO_LAB_SESSION_HPP
#define SIL_STUDIO_LAB_SESSION_HPP

#include <cmath>
#include <optional>

#include "studio/document_session.hpp"

extern "C" {
#include "studio/lab/brush.h"
#include "studio/lab/emitters.h"
#include "studio/lab/field_image.h"
}

namespace studio::lab {

// The first five are the values of `sil_brush_type`.
enum class Implement { chemical, eraser, wall, source, probe, line, smoke };
constexpr int implement_count = 7;

constexpr ImU32 line_color = IM_COL32(255, 228, 140, 255);

struct Session {
    DocumentSession documents{&sil_setup_kind};
    sil_experiment *lab = nullptr;
    bool is_playing = true, is_fast = false;
    Implement implement = Implement::chemical;
    double radii[implement_count] = {};
    double concentration = 1, source_rate = 0.25;
    sil_field_image_style style = {{SIL_SCALE_LOGARITHMIC, SIL_HEATMAP_TOP}, true, false};
    double chosen_top = SIL_HEATMAP_TOP;
    bool shows_arrows = true;
    sil_spot line[2] = {};
    sil_spot chosen_probe = {HUGE_VAL, 0};  // The place of the one last clicked.
    sil_spot chosen_source = {HUGE_VAL, 0}; // Likewise.
    sil_error refusal = {};                 // Of the last setting asked for; empty if it was taken.

    const sil_field *field() const {
        return sil_scene_get_field(lab->run);
    }
    const sil_field_def &def() const {
        return lab->setup.scene.def.field;
    }
    sil_probe probe(int index) const {
        return sil_experiment_scene(lab).def.probes[index];
    }
    sil_field_source source(int index) const {
        return sil_experiment_scene(lab).def.sources[index];
    }
    // Its index, or -1.
    int selected_source() const {
        return implement == Implement::source ? sil_find_source(lab, chosen_source, 0) : -1;
    }
    double width() const {
        return def().width * def().spacing;
    }
    double height() const {
        return def().height * def().spacing;
    }
};

// The panels.
void draw_palette(Session &s, const ImRect &place);
void draw_plots(Session &s, const ImRect &place);

class Settings {
  public:
    void draw(Session &s, const ImRect &place, const ImRect &numerics_place);

  private:
    void draw_climate(Session &s);
    void draw_wind(Session &s);
    void draw_grid(Session &s);
    void draw_field_settings(Session &s);
    void propose(Session &s, const sil_command &command);
    void carry_out(Session &s);

    double width_ = 0;                        // While its slider is held.
    std::optional<sil_field_def> held_field_; // Likewise, for the settings of the field's table.
    // A change that is slow to make, and so waits for the end of the drag.
    sil_command pending_ = {};
    sil_flow pending_flow_ = {};
    bool has_pending_ = false;
    double next_flow_ = 0; // The earliest time for another flow in a drag.
    sil_field_numerics numerics_ = {};
    double next_numerics_ = 0;
};

class FieldView {
  public:
    FieldView() = default;
    ~FieldView();
    FieldView(const FieldView &) = delete;
    FieldView &operator=(const FieldView &) = delete;

    // `scale` is pixels a window unit.
    void draw(Session &s, const ImRect &place, float scale);

  private:
    void take_probe(Session &s, sil_spot at, float reach);
    void take_source(Session &s, sil_spot at, float reach);
    void take_emitter(Session &s, sil_spot at, float reach);
    void take_pointer(Session &s, sil_spot at, float reach);

    sil_field_image field_image_ = {};
    sil_spot last_ = {};
    int held_end_ = -1; // Of the line.
    int held_probe_ = -1, held_source_ = -1, held_emitter_ = -1;
    bool is_erasing_ = false;
};

} // namespace studio::lab

#endif
