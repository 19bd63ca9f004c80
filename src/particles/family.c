#include "particles/family.h"

#include "core/error.h"
#include "particles/validate.h"

typedef struct family {
    const sil_desc *descs;
    int count;
    sil_kin *kin;
    sil_error *error;
    double slots; // Of the emitters measured so far.
} family;

static const char *link_key(const sil_desc *desc) {
    return desc->on_death[0] != '\0' ? "on_death" : "follow";
}

static bool find_parent(family *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    const int namesake = sil_find_emitter(all->descs, index, desc->name);
    if (namesake >= 0) {
        return SIL_FAIL(all->error, "name is \"%s\", as is that of emitter %d; names must differ",
                        desc->name, namesake);
    }
    const int parent = sil_is_child(desc)
                           ? sil_find_emitter(all->descs, all->count, sil_parent_name(desc))
                           : index;
    all->kin[index] = (sil_kin){.parent = parent, .span = (double)desc->lifetime.max, .births = 1};
    return parent >= 0 ||
           SIL_FAIL(all->error, "%s is \"%s\"; it must be the name of an emitter of the effect",
                    link_key(desc), sil_parent_name(desc));
}

static bool find_root(family *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    sil_kin *const kin = &all->kin[index];
    for (kin->root = index; sil_is_child(&all->descs[kin->root]); kin->depth++) {
        if (kin->depth == all->count) {
            return SIL_FAIL(all->error,
                            "%s is \"%s\", which leads into a cycle; no emitter may descend from "
                            "itself",
                            link_key(desc), sil_parent_name(desc));
        }
        kin->root = all->kin[kin->root].parent;
    }
    if (kin->depth > SIL_MAX_NESTING) {
        return SIL_FAIL(all->error, "%s is \"%s\", which nests %d deep; at most %d are allowed",
                        link_key(desc), sil_parent_name(desc), kin->depth, SIL_MAX_NESTING);
    }
    const double loop = all->descs[kin->root].loop_seconds;
    return desc->loop_seconds == 0 || desc->loop_seconds == loop ||
           SIL_FAIL(all->error, "loop_seconds is %s; a child loops with \"%s\", whose is %s",
                    sil_double_text(desc->loop_seconds).text, all->descs[kin->root].name,
                    sil_double_text(loop).text);
}

// Covers the rounding of lifetimes to clock counts, and of ages to floats.
static double with_margin(double seconds) {
    return seconds * (1 + 0x1p-20) + 1e-7;
}

// Its own children have done this already.
static bool extend_parent(family *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    sil_kin *const kin = &all->kin[index];
    const sil_schedule schedule = sil_unlooped_schedule(desc);
    const bool follows = desc->follow[0] != '\0';
    if (!follows && isinf(schedule.final_birth)) {
        return SIL_FAIL(all->error, "emission never ends; with on_death it needs a "
                                    "duration_seconds, or to be a burst that ends");
    }
    const double life = (double)all->descs[kin->parent].lifetime.max;
    const double last = schedule.final_birth / SIL_CLOCK_RATE;
    sil_kin *const parent = &all->kin[kin->parent];
    parent->is_parent = true;
    parent->span =
        fmax(parent->span, with_margin((follows ? fmin(life, last) : life + last) + kin->span));

    const double end = follows ? with_margin(life) * SIL_CLOCK_RATE : schedule.final_birth;
    const double births = fmax((double)sil_births_by(&schedule, end), schedule.wave);
    kin->births = (uint32_t)fmin(births, UINT32_MAX);
    return true;
}

static bool check_births(const family *all, int index) {
    double births = 1;
    for (int i = index; all->kin[i].depth > 0; i = all->kin[i].parent) {
        births *= all->kin[i].births;
    }
    return births <= SIL_MAX_SLOTS ||
           SIL_FAIL(all->error,
                    "emission gives more than %d births, and so slots, for each particle of \"%s\"",
                    SIL_MAX_SLOTS, all->descs[all->kin[index].root].name);
}

// Its parent has done this already.
static bool count_slots(family *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    sil_kin *const kin = &all->kin[index];
    double window = kin->depth == 0 && !kin->is_parent ? sil_slots_needed(desc)
                                                       : sil_slots_to_outlast(desc, kin->span);
    window = kin->depth > 0 ? fmin(window, kin->births) : window;
    const double slots = window * (kin->depth > 0 ? all->kin[kin->parent].slots : 1);
    all->slots += slots;
    if (all->slots > SIL_MAX_SLOTS) {
        return SIL_FAIL(all->error,
                        "emission needs %.0f slots%s, which makes %.0f in the effect; at most %d "
                        "are allowed",
                        slots, kin->depth > 0 ? " for all its parents" : "", all->slots,
                        SIL_MAX_SLOTS);
    }
    kin->window = (uint32_t)window;
    kin->slots = (uint32_t)slots;
    kin->schedule = sil_make_schedule(desc, kin->window);
    return check_births(all, index);
}

enum { ANY_DEPTH = -1 };

static bool visit(family *all, int depth, bool (*step)(family *all, int index)) {
    for (int i = 0; i < all->count; i++) {
        if ((depth == ANY_DEPTH || all->kin[i].depth == depth) && !step(all, i)) {
            return sil_blame_emitter(all->descs, all->count, i, all->error);
        }
    }
    return true;
}

bool sil_find_kin(const sil_desc *descs, int count, sil_kin *kin, sil_error *error) {
    family all = {descs, count, kin, error, 0};
    bool ok = visit(&all, ANY_DEPTH, find_parent) && visit(&all, ANY_DEPTH, find_root);
    for (int depth = SIL_MAX_NESTING; ok && depth > 0; depth--) {
        ok = visit(&all, depth, extend_parent);
    }
    for (int depth = 0; ok && depth <= SIL_MAX_NESTING; depth++) {
        ok = visit(&all, depth, count_slots);
    }
    return ok;
}
