// Telling the assert handler about a bad argument.
#include "core/error.h"
#include "core/host.h"
#include "particles/system/state.h"

bool sil_refuse_position(const sil_system *system, sil_vec2 position) {
    sil_error error;
    sil_set_error(&error, "position is [%s, %s]; each number must be from -1e12 to 1e12",
                  sil_float_text(position.x).text, sil_float_text(position.y).text);
    sil_report_misuse(&system->host, error.message);
    return false;
}

bool sil_refuse_number(const sil_host *host, const char *name, double value, const char *allowed) {
    sil_error error;
    sil_set_error(&error, "%s is %s; it must be %s", name, sil_double_text(value).text, allowed);
    sil_report_misuse(host, error.message);
    return false;
}

bool sil_refuse_time(const sil_system *system, double now) {
    return sil_refuse_number(&system->host, "now", now,
                             "finite, and leave the effect at most 1e10 seconds old");
}
