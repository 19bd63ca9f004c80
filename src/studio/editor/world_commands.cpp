#include "studio/editor/world_commands.hpp"

#include <cstring>

#include "studio/editor/handles.hpp"

namespace studio {

ImU32 color_of(sil_thing_type type) {
    constexpr ImU32 colors[SIL_KIND_COUNT] = {
        IM_COL32(176, 196, 230, 255), IM_COL32(255, 138, 196, 255), IM_COL32(120, 226, 232, 255),
        IM_COL32(255, 222, 110, 255)};
    return colors[sil_kind_of(type)];
}

const char *noun_of(const sil_thing &thing) {
    constexpr const char *nouns[] = {"rectangle", "disc",          "line",         "polygon",
                                     "tile map",  "uniform force", "radial force", "vortex",
                                     "wind",      "target"};
    static_assert(std::size(nouns) == SIL_THING_TARGET + 1);
    return nouns[thing.type];
}

int find_thing(const EditorSession &session, sil_thing_type type) {
    for (size_t i = 0; i < session.world.count; i++) {
        if (session.world.things[i].type == type) {
            return static_cast<int>(i);
        }
    }
    return -1;
}

int add_thing(EditorSession &session, const sil_thing &thing) {
    size_t index = 0;
    sil_error error;
    if (!session.documents.check(
            sil_draft_add_thing(&session.draft, &session.world, &thing, &index, &error), error)) {
        return -1;
    }
    session.shows_world = true;
    return static_cast<int>(index);
}

int add_target(EditorSession &session) {
    const sil_vec2 emitter = sil_get_position(session.preview->system, 1);
    return add_thing(session,
                     sil_new_thing(SIL_THING_TARGET, snapped({emitter.x + 3, emitter.y + 2}), 0));
}

void duplicate_thing(EditorSession &session) {
    const int copy = add_thing(session, *session.thing());
    if (copy >= 0) {
        session.select_thing(copy);
        if (sil_has_place(session.thing())) {
            sil_shift_thing(session.thing(), {0.5F, -0.5F});
        }
    }
}

void delete_thing(EditorSession &session) {
    const std::string name = session.things()[session.thing_index()].name;
    if (sil_draft_delete_thing(&session.draft, &session.world, session.thing_index())) {
        session.documents.notify("The emitters that used \"" + name + "\" have no target now", 6);
    }
    session.selected_thing = -1;
}

namespace {

void set_path_key(EditorSession &session, sil_vec2 by) {
    const sil_vec2 offset = sil_thing_offset(session.thing(), session.time);
    sil_error error;
    session.is_playing = false;
    session.documents.check(sil_set_path_key(&session.world, session.thing_index(), session.time,
                                             snapped({offset.x + by.x, offset.y + by.y}), &error),
                            error);
}

} // namespace

void add_path_key(EditorSession &session) {
    if (sil_find_path_key(session.thing(), session.time) < 0) {
        set_path_key(session, {0, 0});
    }
}

void move_thing(EditorSession &session, sil_vec2 by) {
    if (by.x == 0 && by.y == 0) {
        return;
    }
    if (session.thing()->path_count > 0 && !ImGui::GetIO().KeyShift) {
        set_path_key(session, by);
    } else {
        sil_shift_thing(session.thing(), by);
    }
}

bool meets(const sil_desc &desc, const sil_thing &thing) {
    switch (sil_kind_of(thing.type)) {
    case SIL_KIND_COLLIDER:
        return desc.collide.enabled;
    case SIL_KIND_FORCE:
        return desc.force_share != 0;
    case SIL_KIND_WIND:
        return desc.wind_share != 0;
    case SIL_KIND_TARGET:
    case SIL_KIND_COUNT:
        break;
    }
    return std::strcmp(desc.home.target, thing.name) == 0;
}

void set_meets(EditorSession &session, int emitter, const sil_thing &thing, bool does) {
    sil_desc &desc = session.draft.file.effect.emitters[emitter];
    switch (sil_kind_of(thing.type)) {
    case SIL_KIND_COLLIDER:
        desc.collide.enabled = does;
        break;
    case SIL_KIND_FORCE:
        desc.force_share = does ? 1 : 0;
        break;
    case SIL_KIND_WIND:
        desc.wind_share = does ? 1 : 0;
        break;
    case SIL_KIND_TARGET:
    case SIL_KIND_COUNT:
        sil_draft_set_home(&session.draft, emitter, does ? thing.name : "");
        break;
    }
    if (does) {
        adapt_to_world(session, emitter);
    }
}

void adapt_to_world(EditorSession &session, int emitter) {
    const sil_adaptation done = sil_draft_adapt_to_world(&session.draft, emitter);
    std::string text;
    if (done.changed_space) {
        text = "Space is now World, which colliders and forces need. ";
    }
    if (done.replaced_ground) {
        text += "Ground is now off, and Collide has its bounce. ";
    }
    if (!text.empty()) {
        session.documents.notify(text + "Ctrl+Z undoes it all.", 6);
    }
}

} // namespace studio
