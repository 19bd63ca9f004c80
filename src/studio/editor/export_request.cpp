#include "studio/editor/export_request.hpp"

#include <cmath>

extern "C" {
#include "core/error.h"
#include "export/plan.h"
}

namespace studio {
namespace {

sil_color opaque(const float channels[3]) {
    return {channels[0], channels[1], channels[2], 1};
}

sil_color backdrop_of(const sil_export_settings &settings) {
    const sil_rgba8 night = sil_heatmap_color(0);
    const float dark[] = {static_cast<float>(night.r) / 255, static_cast<float>(night.g) / 255,
                          static_cast<float>(night.b) / 255};
    const sil_color backdrops[] = {{}, opaque(dark), opaque(settings.view_color)};
    return backdrops[settings.formats[settings.format].backdrop];
}

// All but the files and the time. What the panel hides for this format, or for pixel art, has no
// effect.
sil_export_options options_of(const sil_export_settings &settings) {
    const sil_format_settings &own = settings.formats[settings.format];
    const bool is_sheet = settings.format == SIL_EXPORT_SHEET;
    sil_export_options options = sil_default_export_options();
    options.format = static_cast<sil_export_format>(settings.format);
    options.is_tight = true;
    options.width = own.size[0];
    options.height = own.size[1];
    options.fps = own.fps;
    if (is_sheet) {
        options.columns = settings.grid[0];
        options.rows = settings.grid[1];
        options.padding = settings.padding;
    }
    if (settings.format == SIL_EXPORT_WEBP) {
        options.quality = settings.quality;
    }
    options.has_view = settings.framing == SIL_FRAMING_CROP;
    options.view = settings.crop;
    options.has_background = true;
    options.background = backdrop_of(settings);
    options.hides_props = settings.hides_props;
    options.loop = settings.loop;
    if (settings.is_pixel_art) {
        options.pixel_art = {.enabled = true,
                             .dithers = settings.dithers,
                             .has_outline = settings.has_outline,
                             .outline = opaque(settings.outline_color),
                             .colors =
                                 settings.palette == SIL_COLORS_COUNTED ? settings.colors : 0};
    } else {
        options.supersample = settings.supersample;
        options.motion_blur = settings.motion_blur;
        options.premultiplied =
            settings.premultiplied && (is_sheet || settings.format == SIL_EXPORT_SEQUENCE);
    }
    return options;
}

} // namespace

ExportRequest::~ExportRequest() {
    sil_cancel_export(job);
    sil_destroy_scene(scene_);
    sil_free_inputs(&references_);
}

// The length is that of the emitters that can be seen, so that a hidden one adds no blank frames.
// For an effect that ends, with no loop and no world, the job sees to that itself.
bool ExportRequest::fit_length(const sil_draft &draft, sil_error *error) {
    if (source_.hidden_emitters == 0) {
        return true;
    }
    const auto visible = std::make_unique<sil_effect_file>(draft.file);
    sil_get_visible_effect(&draft, &visible->effect);
    if (visible->effect.count == 0) {
        return SIL_FAIL(error, "Every emitter is muted, so there is nothing to export.");
    }
    if (!options_.loop && source_.world == nullptr &&
        std::isfinite(sil_get_effect_duration(&effect_.effect))) {
        return true;
    }
    const sil_export_source source = {.effect = visible.get(), .path = &path_};
    sil_export_options options = options_;
    options.output = "%d";
    sil_export_plan plan;
    sil_notes notes = {};
    if (!sil_plan_export(&source, &options, &plan, &notes, error)) {
        return false;
    }
    options_.duration = options.duration == 0 ? plan.options.duration : options.duration;
    return true;
}

// The job gets a world of its own, since the viewport's goes with the next edit.
bool ExportRequest::make_world(const EditorSession &session, sil_error *error) {
    if (!sil_needs_scene(&session.world)) {
        return true;
    }
    sil_scene_file whole;
    if (sil_draft_as_scene(&effect_, &session.world, &whole, error)) {
        scene_ = sil_create_bare_scene(&host_, whole.def, error);
    }
    sil_free_scene_file(&whole);
    source_.world = scene_ != nullptr ? sil_scene_edit_world(scene_, error) : nullptr;
    return source_.world != nullptr;
}

std::unique_ptr<ExportRequest> ExportRequest::make(const EditorSession &session, const char *output,
                                                   sil_error *error) {
    if (session.has_problem()) {
        *error = session.problem;
        return nullptr;
    }
    auto request = std::make_unique<ExportRequest>();
    ExportRequest &r = *request;
    const sil_export_settings &settings = session.draft.workspace.export_settings;
    // The window's threads serve one caller at a time, and a preview runs beside the viewport.
    r.host_ = output != nullptr ? session.preview->host : sil_default_host();
    r.effect_ = session.draft.file;
    const sil_path path = sil_preview_path(
        session.preview, ImMax(session.length, sil_telling_length(&r.effect_.effect)));
    r.points_.assign(path.points, path.points + path.count);
    r.path_ = {.points = r.points_.data(), .count = r.points_.size()};
    r.source_ = {.effect = &r.effect_,
                 .seed = session.world.system.seed,
                 .hidden_emitters = sil_hidden_emitters(&session.draft),
                 .path = &r.path_};
    const auto keep = [](std::string &copy, const char *text) {
        return text != nullptr && text[0] != '\0' ? (copy = text).c_str() : nullptr;
    };
    r.options_ = options_of(settings);
    if (settings.span == SIL_SPAN_LOOP) {
        r.options_.start = session.region_start;
        r.options_.duration = session.region_end - session.region_start;
    }
    // The panel blends straight alpha, which looks the same.
    r.options_.premultiplied &= output != nullptr;
    r.options_.output = keep(r.output_, output);
    for (const sil_reference &reference : session.draft.workspace.references) {
        sil_add_input(&r.references_, reference.image);
    }
    r.options_.inputs = &r.references_;
    r.options_.document = keep(r.document_, session.documents.document.path);
    if (settings.is_pixel_art && settings.palette == SIL_COLORS_FROM_FILE) {
        r.options_.pixel_art.palette_file = keep(r.palette_, settings.palette_file);
    }
    return r.make_world(session, error) && r.fit_length(session.draft, error) ? std::move(request)
                                                                              : nullptr;
}

bool check_palette(const char *path, sil_error *error) {
    const auto file = std::make_unique<sil_effect_file>();
    file->effect.count = 1;
    file->effect.emitters[0] = sil_default_desc();
    const sil_host host = sil_default_host();
    const sil_export_source source = {.effect = file.get()};
    sil_export_options options = sil_default_export_options();
    options.width = options.height = 1;
    options.pixel_art = {.enabled = true, .palette_file = path};
    sil_export *const job = sil_start_export_preview(&host, &source, &options, error);
    const bool is_good = job != nullptr;
    sil_cancel_export(job);
    return is_good;
}

bool ExportRequest::start(sil_error *error) {
    job = (output_.empty() ? sil_start_export_preview : sil_start_export)(&host_, &source_,
                                                                          &options_, error);
    return job != nullptr;
}

} // namespace studio
