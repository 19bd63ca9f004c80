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
#define NUMBER(condition) CHECK(condition);
// NOLINTEND(bugprone-macro-parentheses)

void check_pins(void) {
#include "pins.inc"
}
