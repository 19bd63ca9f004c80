// Calls convert their arguments silently, so the exact types are held here.
#include "api.h"

#define IS(pointer, type) _Generic(pointer, __typeof__(type) * : true, default : false)
#define PLACE(owner, name) (&((owner *)NULL)->name)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TYPE(name, type) _Static_assert(IS((name *)NULL, type), #name);
#define MEMBER(owner, name, type) _Static_assert(IS(PLACE(owner, name), type), #owner "." #name);
#define ARRAY(owner, name, type, length)                                                           \
    _Static_assert(IS(*PLACE(owner, name), type) &&                                                \
                       sizeof *PLACE(owner, name) >= sizeof(type[length]),                         \
                   #owner "." #name);
#define EXACTLY(name, value) _Static_assert(name == value, #name);
#define AT_LEAST(name, value) _Static_assert(name >= value, #name);
#define FUNCTION(name, result, parameters) _Static_assert(IS(&name, result parameters), #name);
// NOLINTEND(bugprone-macro-parentheses)

#include "pins.inc"

void check_pins(void) {
    CHECK(SIL_VERSION_MAJOR >= 1 && SIL_VERSION_MINOR >= 0 && SIL_VERSION_PATCH >= 0);
    CHECK(sizeof SIL_VERSION >= sizeof "1.0.0");
    CHECK(SIL_ALL_SPECIES == SIZE_MAX);
    CHECK(SIL_HEATMAP_FAINTEST == 0.001 && SIL_HEATMAP_TOP == 5.0);
    CHECK(SIL_MIN_SPACING <= 1e-30 && SIL_MAX_SPACING >= 1e30);
    CHECK(SIL_MAX_INITIAL_MASS >= 1e308 && SIL_MAX_DEPOSIT >= 1e280);
    CHECK(SIL_MAX_WORLD_NUMBER >= 1e6);
    CHECK(SIL_UNTIL_STOPPED > SIL_MAX_SECONDS);
    CHECK(SIL_MAX_SECONDS >= 1e10 && SIL_MAX_COORDINATE >= 1e12 && SIL_MAX_SCALE >= 1000);
}
