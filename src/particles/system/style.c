// A system's style and quality, which only drawing reads.
#include "core/error.h"
#include "core/host.h"
#include "particles/system/state.h"

sil_style sil_default_style(void) {
    return (sil_style){.tint = {1, 1, 1, 1}, .opacity = 1, .scale = 1};
}

static bool check_color(const char *name, sil_color color, sil_error *error) {
    return sil_check_range(name, color.r, 0, 1, error) &&
           sil_check_range(name, color.g, 0, 1, error) &&
           sil_check_range(name, color.b, 0, 1, error) &&
           sil_check_range(name, color.a, 0, 1, error);
}

bool sil_check_style(const sil_style *style, sil_error *error) {
    return (check_color("recolor", style->recolor, error) &&
            check_color("tint", style->tint, error) &&
            sil_check_range("opacity", style->opacity, 0, 1, error) &&
            sil_check_range("scale", style->scale, 0, SIL_MAX_SCALE, error)) ||
           SIL_FAIL_IN(error, "style: ");
}

void sil_set_style(sil_system *system, const sil_style *style) {
    sil_error error;
    if (sil_check_style(style, &error)) {
        system->style = *style;
    } else {
        sil_report_misuse(&system->host, error.message);
    }
}

sil_style sil_get_style(const sil_system *system) {
    return system->style;
}

bool sil_check_quality(const sil_host *host, float quality) {
    return (quality >= 0 && quality <= 1) ||
           sil_refuse_number(host, "quality", (double)quality, "from 0 to 1");
}

void sil_set_quality(sil_system *system, float quality) {
    if (sil_check_quality(&system->host, quality)) {
        system->quality = quality;
    }
}

float sil_get_quality(const sil_system *system) {
    return system->quality;
}
