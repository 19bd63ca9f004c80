// What the lab's panels share.
#ifndef SIL_STUDIO_LAB_SESSION_HPP
#define SIL_STUDIO_LAB_SESSION_HPP

#include <array>
#include <cmath>
#include <optional>

#include "studio/document_session.hpp"
#include "studio/lab/parts.hpp"

extern "C" {
#include "studio/lab/brush.h"
#include "studio/lab/chemistry.h"
#include "studio/lab/emitters.h"
#include "studio/lab/field_image.h"
#include "studio/lab/reaction_text.h"
}

namespace studio::lab {

// The first five are the values of `sil_brush_type`.
enum class Implement { chemical, eraser, wall, source, probe, line, smoke, diffusion };
constexpr int implement_count = 8;

constexpr ImU32 line_color = IM_COL32(255, 228, 140, 255);

struct Session {
    DocumentSession documents{&sil_setup_kind};
    sil_experiment *lab = nullptr;
    bool is_playing = true, is_fast = false;
    Implement implement = Implement::chemical;
    double radii[implement_count] = {};
    double concentration = 1, source_rate = 0.25, painted_diffusion = 0;
    sil_field_image_style style = {{SIL_SCALE_LOGARITHMIC, SIL_HEATMAP_TOP}, true, false};
    double chosen_top = SIL_HEATMAP_TOP;
    bool shows_arrows = true;
    bool shows_chemistry = false; // The right panel's second page.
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
    size_t species_count() const {
        return sil_field_get_species_count(field());
    }
    // NULL for a chemical without a name.
    const sil_species *species(size_t index) const {
        const sil_field_def now = sil_field_get_def(field());
        return index < now.species_count ? &now.species[index] : nullptr;
    }
    std::string species_name(size_t index) const {
        const sil_species *const named = species(index);
        return named != nullptr ? named->name : "cells";
    }
    // `plain` is for a chemical without a name.
    ImU32 color_of(size_t index, ImU32 plain) const {
        const sil_species *const named = species(index);
        return named != nullptr ? species_color(*named) : plain;
    }
    bool shows_several() const {
        return species_count() > 1 && !style.is_alone;
    }
    void keep_species_in_range() {
        style.species = ImMin(style.species, species_count() - 1);
    }
    // For a call that was given `refusal`.
    bool note_outcome(bool is_taken) {
        if (is_taken) {
            refusal = {};
        }
        return is_taken;
    }

    double tick() const {
        return def().tick_duration > 0 ? def().tick_duration : 1;
    }
    // The speed at the end of a slider. It crosses the field in 40 ticks.
    double fastest() const {
        return width() / tick() / 40;
    }
    Range diffusion_range() const {
        return {0, fastest() * width() / 10, 4};
    }
    Range rate_range() const {
        return {0, 0.5 / tick(), 4};
    }
};

// The panels.
void draw_palette(Session &s, const ImRect &place);
void draw_plots(Session &s, const ImRect &place);

// A row of buttons, one for each species, no wider than `width`.
void choose_species(Session &s, float width);

class ChemistryPanel {
  public:
    void draw(Session &s);

  private:
    using Text = std::array<char, SIL_REACTION_TEXT_CAPACITY>;
    struct Draft {
        Text text, origin; // What its box holds, for as long as the reaction reads as `origin`.
    };

    void draw_reaction(Session &s, size_t index);
    void draw_new_reaction(Session &s);
    void draw_rate_slider(Session &s) const;

    std::array<Draft, SIL_MAX_REACTIONS> drafts_ = {};
    Text new_text_ = {};
    double new_rate_ = 0.1;
    size_t chosen_ = 0; // The reaction that the slider changes.
};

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

    ChemistryPanel chemistry_;
    double width_ = 0;                        // While its slider is held.
    std::optional<sil_field_def> held_field_; // Likewise, for the settings of the field's table.
    // A change that is slow to make, and so waits for the end of the drag.
    sil_command pending_ = {};
    sil_flow pending_flow_ = {};
    bool has_pending_ = false;
    double next_flow_ = 0; // The earliest time for another flow in a drag.
    sil_field_numerics numerics_ = {};
    double diffusion_ = 0; // Found with them.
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
