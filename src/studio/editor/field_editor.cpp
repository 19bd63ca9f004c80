#include "studio/editor/inspector.hpp"

#include <cctype>
#include <cmath>
#include <cstring>

#include "studio/editor/world_commands.hpp"
#include "studio/widgets/editors.h"
#include "studio/widgets/folder.h"

extern "C" {
#include "core/error.h"
#include "platform/paths.h"
#include "studio/editor/sprite_choice.h"
}

namespace studio {
namespace {

template <typename Value> Value *member(const sil_desc_field &field, sil_desc &desc) {
    return reinterpret_cast<Value *>(reinterpret_cast<char *>(&desc) + field.offset);
}

void replace(std::string &text, const char *from, const char *to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + 1)) {
        text.replace(at, std::strlen(from), to);
    }
}

std::string capitalised(std::string text) {
    text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

NumberStyle style_of(const sil_desc_field &field) {
    const bool is_angle = std::strncmp(field.unit, "degrees", 7) == 0;
    const bool is_share = field.max <= 1;
    return {.step = is_angle   ? 1
                    : is_share ? 0.005
                               : 0.02,
            .min = field.excludes_min ? field.min + 0.01 : field.min,
            .max = field.max,
            .unit = std::strcmp(field.unit, "1/s") == 0 ? "a second" : field.unit};
}

void edit_vec2(sil_vec2 &point, const sil_desc_field &field, float width) {
    float *const values[] = {&point.x, &point.y};
    const char *const prefixes[] = {"x  ", "y  "};
    edit_floats(values, prefixes, 2, style_of(field), width);
}

void edit_channels(sil_color &color, const sil_desc_field &field) {
    float *const values[] = {&color.r, &color.g, &color.b, &color.a};
    const char *const prefixes[] = {"R  ", "G  ", "B  ", "A  "};
    NumberStyle style = style_of(field);
    style.step = 0.005;
    edit_floats(values, prefixes, 4, style, ImGui::GetContentRegionAvail().x);
}

// The first number that leaves zero gives the rectangle an area, without which it is invalid.
void edit_rect(sil_rect &rect, const sil_desc_field &field) {
    float *const values[] = {&rect.x, &rect.y, &rect.width, &rect.height};
    const char *const prefixes[] = {"x  ", "y  ", "w  ", "h  "};
    const NumberStyle style = {.step = 0.25, .min = 0, .max = field.max, .is_whole = true};
    const bool was_whole_image = rect.width == 0 && rect.height == 0;
    edit_floats(values, prefixes, 4, style, ImGui::GetContentRegionAvail().x);
    if (was_whole_image && rect.x + rect.y + rect.width + rect.height > 0) {
        rect.width = rect.width > 0 ? rect.width : 16;
        rect.height = rect.height > 0 ? rect.height : 16;
    }
}

void edit_points(sil_points &list, const sil_desc_field &field) {
    for (int i = 0; i < list.count; i++) {
        ImGui::PushID(i);
        edit_vec2(list.points[i], field, ImGui::GetContentRegionAvail().x - 30);
        ImGui::SameLine(0, 4);
        if (icon_button("remove", Icon::remove, "Remove this point")) {
            std::memmove(&list.points[i], &list.points[i + 1],
                         static_cast<size_t>(--list.count - i) * sizeof *list.points);
        }
        ImGui::PopID();
    }
    ImGui::BeginDisabled(list.count == SIL_MAX_POINTS);
    if (ImGui::Button("Add a point", {-FLT_MIN, 0})) {
        const sil_vec2 last = list.count > 0 ? list.points[list.count - 1] : sil_vec2{-2, 0};
        list.points[list.count++] = {last.x + 1, last.y};
    }
    ImGui::EndDisabled();
}

void edit_choice(int *choice, const sil_desc_field &field) {
    constexpr int most = 8;
    std::string names[most];
    const char *labels[most];
    int count = 0;
    float widest = 0;
    for (; count < most && field.choices[count] != nullptr; count++) {
        names[count] = capitalised(field.choices[count]);
        replace(names[count], "_", " ");
        labels[count] = names[count].c_str();
        widest = ImMax(widest, ImGui::CalcTextSize(labels[count]).x);
    }
    if (count <= 3 &&
        (widest + 6) * static_cast<float>(count) <= ImGui::GetContentRegionAvail().x) {
        choose("choice", choice, labels, count);
    } else {
        ImGui::Combo("##choice", choice, labels, count);
    }
}

void give_beam_a_target(EditorSession &session, sil_shape &shape) {
    if (shape.type != SIL_SHAPE_BEAM || shape.target[0] != '\0') {
        return;
    }
    const int found = find_thing(session, SIL_THING_TARGET);
    const int target = found >= 0 ? found : add_target(session);
    if (target >= 0) {
        sil_write_name(shape.target, session.world.things[target].name);
    }
}

void give_shape_an_image(EditorSession &session, const sil_shape &shape) {
    if (shape.type == SIL_SHAPE_IMAGE && shape.image[0] == '\0') {
        choose_built_in_shape_image(session, "chest");
    }
}

// An outline that has just been chosen starts with a size that can be seen and grabbed.
void give_visible_size(sil_shape &shape) {
    switch (shape.type) {
    case SIL_SHAPE_NONE:
    case SIL_SHAPE_IMAGE:
    case SIL_SHAPE_BEAM:
        break;
    case SIL_SHAPE_RING:
    case SIL_SHAPE_ARC:
        shape.radius = shape.radius.max == 0 ? sil_range{2, 2} : shape.radius;
        break;
    case SIL_SHAPE_LINE:
        shape.points = shape.points.count < 2 ? sil_points{2, {{-2, 0}, {2, 0}}} : shape.points;
        break;
    case SIL_SHAPE_POLYGON:
        shape.points =
            shape.points.count < 3 ? sil_points{3, {{-2, -1}, {2, -1}, {0, 2}}} : shape.points;
        break;
    }
}

// An emission of another mode, with about as many particles as `desc` has.
sil_emission emission_like(const sil_desc &desc, sil_emission_mode mode) {
    const int64_t count = ImMax(sil_get_particle_count(&desc), 1U);
    const double life = static_cast<double>(desc.lifetime.max);
    switch (mode) {
    case SIL_EMISSION_BURST:
        return sil_burst(count);
    case SIL_EMISSION_DISTANCE:
        return sil_by_distance(10, ImMax<int64_t>(count, 256));
    case SIL_EMISSION_CONTINUOUS:
        break;
    }
    return sil_continuous(std::ceil(static_cast<double>(count) / ImMax(life, 0.01)));
}

bool needs_whole_width(sil_desc_type type) {
    return type == SIL_DESC_COLOR || type == SIL_DESC_RECT ||
           (sil_layout_of(type).capacity > 0 && type != SIL_DESC_POINTS);
}

void explain_field(const sil_desc_field &field) {
    if (!wants_explanation()) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(320);
    ImGui::TextUnformatted(field.help);
    push_font(theme::small());
    if (field.unit[0] != '\0') {
        ImGui::TextColored(ImColor(theme::accent), "Unit: %s", field.unit);
    }
    ImGui::TextDisabled("\"%s\" in the file. Right-click the label to reset it.", field.name);
    ImGui::PopFont();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

} // namespace

std::string label_of(const sil_desc_field &field) {
    const char *const dot = std::strchr(field.name, '.');
    const bool repeats_group = dot != nullptr && SDL_strncasecmp(field.name, field.group, 4) == 0;
    std::string label = repeats_group ? dot + 1 : field.name;
    replace(label, "sweep_degrees", "sweep_angle");
    // Units have their own place, and the labels' column is narrow.
    const char *const edits[][2] = {{"_seconds", ""},
                                    {"_degrees", ""},
                                    {"seconds", "length"},
                                    {"color", "colour"},
                                    {"simulation_", ""},
                                    {"direction_spread", "spread"},
                                    {"spawn_position", "disc"},
                                    {"spawn_rect_size", "rectangle"},
                                    {"spawn_", ""},
                                    {"sprite_rect", "rectangle"},
                                    {"sprite_", ""},
                                    {"_when_finished", ""},
                                    {"particles_per", "per"},
                                    {"_", " "},
                                    {".", " "},
                                    {"acceleration", "accel."}};
    for (const auto &[from, to] : edits) {
        replace(label, from, to);
    }
    return capitalised(label);
}

void FieldEditor::edit_whole(const char *id, int64_t *value, const sil_desc_field &field,
                             NumberStyle style) {
    double wide = static_cast<double>(*value);
    style.is_whole = true;
    style.step = 0.1;
    if (edit_number(id, &wide, style) == Change::none) {
        return;
    }
    sil_error error;
    sil_set_error(&error, "%s cannot be %g: it is a whole number from %.0f to %.0f", field.name,
                  wide, style.min, style.max);
    if (session_.documents.check(wide >= 0 && wide <= UINT32_MAX && wide == std::floor(wide),
                                 error)) {
        *value = static_cast<int64_t>(wide);
    }
}

// One end, dragged or typed past the other, takes it along. The other end goes back where it can,
// since "0.5" is typed by way of "0".
void FieldEditor::edit_range(sil_range &range, const sil_desc_field &field) {
    float *const values[] = {&range.min, &range.max};
    const char *const prefixes[] = {"", "to  "};
    const int changed =
        edit_floats(values, prefixes, 2, style_of(field), ImGui::GetContentRegionAvail().x);
    if (changed < 0) {
        return;
    }
    float *const other = values[1 - changed];
    if (held_end_.value != values[changed]) {
        held_end_ = {values[changed], *other, ImGui::GetActiveID()};
    }
    *other = held_end_.other;
    if (range.min > range.max) {
        *other = *values[changed];
    }
}

void FieldEditor::edit_emission(const sil_desc_field &field) {
    sil_desc &desc = session_.desc();
    sil_emission &emission = desc.emission;
    const char *const modes[] = {"Rate", "Burst", "Distance"};
    int mode = emission.mode;
    if (choose("mode", &mode, modes, 3)) {
        emission = emission_like(desc, static_cast<sil_emission_mode>(mode));
        desc.prewarm = desc.prewarm && mode == SIL_EMISSION_CONTINUOUS;
    }
    if (sil_members_of(emission.mode).rate) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        edit_number("##rate", &emission.rate,
                    {.step = 0.1,
                     .min = 0.1,
                     .max = field.max,
                     .unit = mode == SIL_EMISSION_DISTANCE ? "a unit" : "a second"});
    }
    if (sil_members_of(emission.mode).count) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        edit_whole("##count", &emission.count, field,
                   {.min = 1,
                    .max = SIL_MAX_SLOTS,
                    .unit = mode == SIL_EMISSION_BURST ? "particles" : "at most"});
    }
}

// The name changes once it is typed, since on the way it may be another emitter's.
void FieldEditor::edit_name() {
    if (renamed_ < 0) {
        std::memcpy(name_, session_.desc().name, sizeof name_);
    }
    ImGui::InputTextWithHint("##name", "(unnamed)", name_, sizeof name_,
                             ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive()) {
        renamed_ = renamed_ < 0 ? session_.selected : renamed_;
    } else if (renamed_ >= 0) {
        sil_error error;
        session_.documents.check(renamed_ >= session_.emitter_count() ||
                                     sil_draft_rename(&session_.draft, renamed_, name_, &error),
                                 error);
        renamed_ = -1;
    }
}

// An effect is edited without its scene, so there is no list of species to choose from.
static void edit_species(sil_desc &desc) {
    char name[sizeof desc.deposit_species];
    std::memcpy(name, desc.deposit_species, sizeof name);
    if (ImGui::InputTextWithHint("##species", "(the first)", name, sizeof name,
                                 ImGuiInputTextFlags_CharsNoBlank)) {
        std::memset(desc.deposit_species, 0, sizeof name);
        std::memcpy(desc.deposit_species, name, std::strlen(name));
    }
}

void FieldEditor::edit_parent(const sil_desc_field &field) {
    const char *const current = member<char>(field, session_.desc());
    if (!begin_text_combo("##parent", current[0] != '\0' ? current : "None")) {
        return;
    }
    for (int parent = -1; parent < session_.emitter_count(); parent++) {
        const std::string name = parent < 0 ? "None" : session_.emitter_name(parent);
        ImGui::PushID(parent);
        if (parent != session_.selected && select_text(name.c_str(), name == current)) {
            sil_draft_set_parent(&session_.draft, session_.selected, &field, parent);
            if (parent >= 0 && field.offset == offsetof(sil_desc, on_hit)) {
                set_meets(session_, parent, sil_default_thing(SIL_THING_RECT), true);
            }
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

void FieldEditor::edit_target(const sil_desc_field &field) {
    char *const current = member<char>(field, session_.desc());
    if (choose_target(session_, current) && field.offset == offsetof(sil_desc, home.target)) {
        sil_draft_set_home(&session_.draft, session_.selected, current);
    }
}

void FieldEditor::edit_sprite() {
    sil_desc &desc = session_.desc();
    ImGui::SetNextWindowSizeConstraints({420, 0}, {420, 440});
    if (!begin_text_combo("##sprite", desc.sprite)) {
        return;
    }
    if (ImGui::Button("An image or an atlas…  (or drop an image on the window)", {-FLT_MIN, 28})) {
        browser_.ask_to_open("Choose a sprite", ".png .jpg .jpeg .json",
                             session_.draft.file.directory, sil_may_be_sprite);
        ImGui::CloseCurrentPopup();
    }
    if (const char *const name = sprites_.draw(desc.sprite)) {
        sil_error error;
        session_.documents.check(sil_choose_built_in_sprite(&session_.draft, session_.selected,
                                                            name, session_.preview->sprites,
                                                            &error),
                                 error);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

// The atlas is read each time that the list opens, so it shows what the file has now.
void FieldEditor::edit_frame() {
    sil_desc &desc = session_.desc();
    if (!begin_text_combo("##frame", desc.sprite_frame[0] != '\0' ? desc.sprite_frame : "None")) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        const sil_host host = sil_default_host();
        char path[SIL_PATH_SIZE];
        atlas_.reset(sil_join_path(session_.draft.file.directory, desc.sprite, path, nullptr)
                         ? sil_load_atlas(&host, path, nullptr)
                         : nullptr);
    }
    if (atlas_ == nullptr && select_text("None: the sprite is not an atlas", false)) {
        std::memset(desc.sprite_frame, 0, sizeof desc.sprite_frame);
    }
    for (size_t i = 0; atlas_ != nullptr && sil_get_atlas_name(atlas_.get(), i) != nullptr; i++) {
        const char *const name = sil_get_atlas_name(atlas_.get(), i);
        ImGui::PushID(name);
        if (std::strlen(name) < sizeof desc.sprite_frame &&
            select_text(name, std::strcmp(name, desc.sprite_frame) == 0)) {
            std::memset(desc.sprite_frame, 0, sizeof desc.sprite_frame);
            std::memcpy(desc.sprite_frame, name, std::strlen(name) + 1);
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

void FieldEditor::edit_any_name(const sil_desc_field &field) {
    if (field.offset == offsetof(sil_desc, name)) {
        edit_name();
    } else if (field.offset == offsetof(sil_desc, sprite_frame)) {
        edit_frame();
    } else if (field.offset == offsetof(sil_desc, home.target) ||
               field.offset == offsetof(sil_desc, shape.target)) {
        edit_target(field);
    } else if (field.offset == offsetof(sil_desc, deposit_species)) {
        edit_species(session_.desc());
    } else {
        edit_parent(field);
    }
}

void FieldEditor::edit(const sil_desc_field &field) {
    sil_desc &desc = session_.desc();
    switch (field.type) {
    case SIL_DESC_CHOICE: {
        const sil_shape_type before = desc.shape.type;
        int choice = 0;
        std::memcpy(&choice, member<char>(field, desc), sizeof choice);
        edit_choice(&choice, field);
        std::memcpy(member<char>(field, desc), &choice, sizeof choice);
        if (desc.shape.type != before) {
            give_visible_size(desc.shape);
            give_beam_a_target(session_, desc.shape);
            give_shape_an_image(session_, desc.shape);
        }
        break;
    }
    case SIL_DESC_EMISSION:
        edit_emission(field);
        break;
    case SIL_DESC_BOOL:
        ImGui::Checkbox("##switch", member<bool>(field, desc));
        break;
    case SIL_DESC_FLOAT:
        edit_float("##number", member<float>(field, desc), style_of(field));
        break;
    case SIL_DESC_DOUBLE:
        edit_number("##number", member<double>(field, desc), style_of(field));
        break;
    case SIL_DESC_UINT32: {
        if (field.offset == offsetof(sil_desc, collide.layers)) {
            edit_layers(&desc.collide.layers);
            break;
        }
        int64_t value = *member<uint32_t>(field, desc);
        edit_whole("##number", &value, field, style_of(field));
        *member<uint32_t>(field, desc) = static_cast<uint32_t>(value);
        break;
    }
    case SIL_DESC_RANGE:
        edit_range(*member<sil_range>(field, desc), field);
        break;
    case SIL_DESC_VEC2:
        edit_vec2(*member<sil_vec2>(field, desc), field, ImGui::GetContentRegionAvail().x);
        break;
    case SIL_DESC_COLOR:
        edit_channels(*member<sil_color>(field, desc), field);
        break;
    case SIL_DESC_RECT:
        edit_rect(*member<sil_rect>(field, desc), field);
        break;
    case SIL_DESC_FLOAT_CURVE:
    case SIL_DESC_VEC2_CURVE:
        sil_edit_curve("curve", &field, &desc);
        break;
    case SIL_DESC_COLOR_CURVE:
        sil_edit_gradient("gradient", &field, &desc);
        break;
    case SIL_DESC_PALETTE:
        sil_edit_palette("palette", member<sil_palette>(field, desc));
        break;
    case SIL_DESC_POINTS:
        edit_points(*member<sil_points>(field, desc), field);
        break;
    case SIL_DESC_SPRITE:
        field.offset == offsetof(sil_desc, sprite) ? edit_sprite() : shape_image_.draw_choice();
        break;
    case SIL_DESC_NAME:
        edit_any_name(field);
        break;
    }
}

void FieldEditor::draw(const sil_desc_field &field) {
    const bool is_at_fault =
        session_.is_at_fault(session_.selected) && session_.field_at_fault() == &field;
    const bool is_wide = needs_whole_width(field.type);
    ImGui::PushID(field.name);
    start_row(label_of(field).c_str(), is_at_fault ? theme::danger : theme::plain);
    explain_field(field);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && field.offset != offsetof(sil_desc, name)) {
        sil_reset_field(&field, &session_.desc());
    }
    if (is_wide) {
        ImGui::NewLine();
    }
    ImGui::BeginGroup();
    ImGui::PushStyleColor(ImGuiCol_FrameBg,
                          is_at_fault ? theme::faded(theme::danger, 60) : theme::control);
    const sil_desc &desc = session_.desc();
    const sil_desc before = desc;
    edit(field);
    if ((desc.collide.enabled && !before.collide.enabled) ||
        (desc.force_share != 0 && before.force_share == 0)) {
        adapt_to_world(session_, session_.selected);
    }
    if (field.offset >= offsetof(sil_desc, shape.size) &&
        field.offset <= offsetof(sil_desc, shape.sweep_scatter)) {
        sil_follow_shape_image(&session_.draft, session_.selected, &before);
    }
    sil_follow_sprite_aspect(&session_.draft, session_.selected, &before,
                             session_.preview->sprites);
    ImGui::PopStyleColor();
    ImGui::EndGroup();
    if (!is_wide) {
        explain_field(field);
    }
    if (is_at_fault) {
        push_font(theme::small());
        wrapped_text(theme::danger, session_.problem.message);
        ImGui::PopFont();
    }
    if (field.offset == offsetof(sil_desc, shape.image)) {
        shape_image_.draw_text_rows();
    }
    ImGui::PopID();
}

void FieldEditor::draw_dialogues() {
    shape_image_.draw_dialogues();
    if (held_end_.item != ImGui::GetActiveID() || held_end_.item == 0) {
        held_end_ = {};
    }
    sil_error error;
    session_.documents.check(!browser_.draw() ||
                                 sil_choose_sprite_file(&session_.draft, session_.selected,
                                                        browser_.path().c_str(),
                                                        session_.preview->sprites, &error),
                             error);
}

} // namespace studio
