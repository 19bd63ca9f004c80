#include "particles/schedule/parent_links.h"

#include "core/error.h"
#include "particles/desc/validate.h"
#include "sillage/world.h"

typedef struct link_search {
    const sil_desc *descs;
    int count;
    sil_parent_link *links;
    sil_error *error;
    double slots;                    // Of the emitters measured so far.
    double delays[SIL_MAX_EMITTERS]; // The most seconds from a parent's birth to its child's.
} link_search;

static bool find_parent(link_search *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    const int namesake = sil_find_emitter(all->descs, index, desc->name);
    if (namesake >= 0) {
        return SIL_FAIL_FIELD(all->error, "name",
                              "name is \"%s\", as is that of emitter %d; names must differ",
                              desc->name, namesake);
    }
    const int parent = sil_is_child(desc)
                           ? sil_find_emitter(all->descs, all->count, sil_parent_name(desc))
                           : index;
    all->links[index] = (sil_parent_link){
        .parent = parent, .span = (double)sil_longest_stay(desc), .firings = 1, .births = 1};
    return parent >= 0 ||
           SIL_FAIL_FIELD(all->error, sil_parent_key(desc),
                          "%s is \"%s\"; it must be the name of an emitter of the effect",
                          sil_parent_key(desc), sil_parent_name(desc));
}

static bool find_root(link_search *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    sil_parent_link *const link = &all->links[index];
    for (link->root = index; sil_is_child(&all->descs[link->root]); link->depth++) {
        if (link->depth == all->count) {
            return SIL_FAIL_FIELD(
                all->error, sil_parent_key(desc),
                "%s is \"%s\", which leads into a cycle; no emitter may descend from "
                "itself",
                sil_parent_key(desc), sil_parent_name(desc));
        }
        link->root = all->links[link->root].parent;
    }
    if (link->depth > SIL_MAX_NESTING) {
        return SIL_FAIL_FIELD(all->error, sil_parent_key(desc),
                              "%s is \"%s\", which nests %d deep; at most %d are allowed",
                              sil_parent_key(desc), sil_parent_name(desc), link->depth,
                              SIL_MAX_NESTING);
    }
    const double loop = all->descs[link->root].loop_seconds;
    return desc->loop_seconds == 0 || desc->loop_seconds == loop ||
           SIL_FAIL_FIELD(all->error, "loop_seconds",
                          "loop_seconds is %s; a child loops with \"%s\", whose is %s",
                          sil_double_text(desc->loop_seconds).text, all->descs[link->root].name,
                          sil_double_text(loop).text);
}

// Covers the rounding of lifetimes to clock counts, and of ages to floats.
static double with_margin(double seconds) {
    return seconds * (1 + 0x1p-20) + 1e-7;
}

// Makes the parent's span cover this child's, which must already cover its own children's.
static bool extend_parent_span(link_search *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    sil_parent_link *const link = &all->links[index];
    const sil_schedule schedule = sil_unlooped_schedule(desc);
    const bool follows = desc->follow[0] != '\0';
    if (!follows && isinf(schedule.final_birth)) {
        return SIL_FAIL_FIELD(all->error, "emission",
                              "emission never ends; with %s it needs a "
                              "duration_seconds, or to be a burst that ends",
                              sil_parent_key(desc));
    }
    if (sil_assembles(&all->descs[link->parent])) {
        return SIL_FAIL_FIELD(all->error, sil_parent_key(desc),
                              "%s is \"%s\", whose shape.assembles is true; an emitter that plays "
                              "backwards can have no children",
                              sil_parent_key(desc), sil_parent_name(desc));
    }
    if (sil_fires_on_hit(desc)) {
        const sil_collide *const collide = &all->descs[link->parent].collide;
        if (!collide->enabled) {
            return SIL_FAIL_FIELD(all->error, "on_hit",
                                  "on_hit is \"%s\", which never hits anything; it needs collide",
                                  desc->on_hit);
        }
        link->firings = collide->kills ? 1 : desc->max_hits;
    }
    const double life = (double)all->descs[link->parent].lifetime.max;
    const double wait = (double)sil_longest_wait(&all->descs[link->parent]);
    const double last = schedule.final_birth / SIL_CLOCK_RATE;
    sil_parent_link *const parent = &all->links[link->parent];
    parent->is_parent = true;
    const double latest = wait + (follows ? fmin(life, last) : life + last);
    parent->span = fmax(parent->span, with_margin(latest + link->span));
    all->delays[index] = latest;

    const double end = follows ? with_margin(life) * SIL_CLOCK_RATE : schedule.final_birth;
    const double births = fmax((double)sil_births_by(&schedule, end), schedule.wave);
    link->births = (uint32_t)fmin(births * link->firings, UINT32_MAX);
    return true;
}

static bool check_births(const link_search *all, int index) {
    double births = 1;
    for (int i = index; all->links[i].depth > 0; i = all->links[i].parent) {
        births *= all->links[i].births;
    }
    return births <= SIL_MAX_SLOTS ||
           SIL_FAIL_TOO_MANY(
               all->error, "emission",
               "emission gives more than %d births, and so slots, for each particle of \"%s\"",
               SIL_MAX_SLOTS, all->descs[all->links[index].root].name);
}

// The parent's slots must have been counted.
static bool count_slots(link_search *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    sil_parent_link *const link = &all->links[index];
    double window = link->depth == 0 && !link->is_parent ? sil_slots_needed(desc)
                                                         : sil_slots_to_outlast(desc, link->span);
    window = link->depth > 0 ? fmin(window * link->firings, link->births) : window;
    const double slots = window * (link->depth > 0 ? all->links[link->parent].slots : 1);
    all->slots += slots;
    if (all->slots > SIL_MAX_SLOTS) {
        return SIL_FAIL_TOO_MANY(
            all->error, "emission",
            "emission needs %.0f slots%s, which makes %.0f in the effect; at most %d "
            "are allowed",
            slots, link->depth > 0 ? " for all its parents" : "", all->slots, SIL_MAX_SLOTS);
    }
    link->window = (uint32_t)window;
    link->slots = (uint32_t)slots;
    link->root_span = (double)sil_longest_stay(desc);
    for (int i = index; all->links[i].depth > 0; i = all->links[i].parent) {
        link->root_span += all->delays[i];
    }
    link->schedule = sil_make_schedule(desc, link->window / link->firings);
    return check_births(all, index);
}

// A child lives in its root's space, and the world must remember the root's whole span.
static bool check_in_world(link_search *all, int index) {
    const sil_desc *const desc = &all->descs[index];
    const int root = all->links[index].root;
    if (sil_is_always_stepped(desc) && !sil_is_in_world(&all->descs[root])) {
        const bool collides = desc->collide.enabled;
        return SIL_FAIL_FIELD(all->error, collides ? "collide.enabled" : "force_share",
                              "%s is set; it needs \"simulation_space\": \"world\"%s",
                              collides ? "collide" : "force_share",
                              root != index ? " in the emitter that it descends from" : "");
    }
    return !sil_meets_world(desc) || all->links[root].span <= SIL_MAX_WORLD_SECONDS ||
           SIL_FAIL_TOO_MANY(all->error, "lifetime",
                             "lifetime is up to %s, with any parents and children; in a world it "
                             "must be at most %d",
                             sil_float_text((float)all->links[root].span).text,
                             SIL_MAX_WORLD_SECONDS);
}

enum { ANY_DEPTH = -1 };

// Takes `step` for each emitter at that depth, and blames the first for which it fails.
static bool visit(link_search *all, int depth, bool (*step)(link_search *all, int index)) {
    for (int i = 0; i < all->count; i++) {
        if ((depth == ANY_DEPTH || all->links[i].depth == depth) && !step(all, i)) {
            return sil_name_emitter_at_fault(all->descs, all->count, i, all->error);
        }
    }
    return true;
}

bool sil_find_parent_links(const sil_desc *descs, int count, sil_parent_link *links,
                           sil_error *error) {
    link_search all = {descs, count, links, error, 0, {0}};
    bool ok = visit(&all, ANY_DEPTH, find_parent) && visit(&all, ANY_DEPTH, find_root);
    for (int depth = SIL_MAX_NESTING; ok && depth > 0; depth--) {
        ok = visit(&all, depth, extend_parent_span);
    }
    for (int depth = 0; ok && depth <= SIL_MAX_NESTING; depth++) {
        ok = visit(&all, depth, count_slots);
    }
    return ok && visit(&all, ANY_DEPTH, check_in_world);
}
