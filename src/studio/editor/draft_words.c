#include "studio/editor/draft_words.h"

#include <string.h>

#include "core/error.h"
#include "particles/desc/desc.h"
#include "studio/editor/draft.h"

bool sil_put_draft(sil_writer *writer, sil_bytes content, sil_error *error) {
    (void)error;
    const sil_draft *const draft = content.data;
    sil_put_text(writer, draft->file.name);
    sil_put_word(writer, draft->is_untitled != 0);
    sil_put_text(writer, draft->file.directory);
    sil_put_word(writer, (uint64_t)draft->file.effect.count);
    for (int i = 0; i < draft->file.effect.count; i++) {
        sil_put_word(writer, draft->muted >> i & 1U);
        sil_put_word(writer, draft->soloed >> i & 1U);
        sil_put_desc(writer, &draft->file.effect.emitters[i]);
    }
    return true;
}

static bool is_index(int index, const char *const *names) {
    for (int i = 0; names[i] != NULL; i++) {
        if (i == index) {
            return true;
        }
    }
    return false;
}

// The editor takes any number, but looks up the name of each choice.
static bool has_known_choices(const sil_desc_field *field, const sil_desc *desc) {
    if (field->type == SIL_DESC_CHOICE) {
        int choice = 0;
        memcpy(&choice, (const unsigned char *)desc + field->offset, sizeof choice);
        return is_index(choice, field->choices);
    }
    const int keys = sil_layout_of(field->type).has_keys ? sil_item_count(field, desc) : 0;
    for (int i = 0; i < keys; i++) {
        if (!is_index(sil_get_item(field, desc, i).ease, sil_ease_names())) {
            return false;
        }
    }
    return true;
}

static bool take_emitter(sil_reader *reader, sil_desc *desc, sil_error *error) {
    if (!sil_take_desc(reader, desc, error)) {
        return false;
    }
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        if (!has_known_choices(field, desc)) {
            return SIL_FAIL(error, "%s has a choice that this version lacks", field->name);
        }
    }
    return true;
}

bool sil_take_draft(sil_reader *reader, sil_buffer *content, sil_error *error) {
    sil_draft draft;
    memset(&draft, 0, sizeof draft);
    sil_effect *const effect = &draft.file.effect;
    sil_take_text(reader, draft.file.name, sizeof draft.file.name);
    draft.is_untitled = sil_take_bool(reader);
    sil_take_text(reader, draft.file.directory, sizeof draft.file.directory);
    effect->count = (int)sil_take_at_most(reader, SIL_MAX_EMITTERS);
    for (int i = 0; i < effect->count; i++) {
        draft.muted |= (uint32_t)sil_take_bool(reader) << i;
        draft.soloed |= (uint32_t)sil_take_bool(reader) << i;
        if (!take_emitter(reader, &effect->emitters[i], error)) {
            return false;
        }
    }
    return effect->count > 0 ? sil_set_buffer(content, (sil_bytes){&draft, sizeof draft}, error)
                             : SIL_FAIL(error, "the effect is malformed");
}
