// Every field of the table is written and read back, in both forms.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "particles/desc/desc.h"
#include "scratch.h"

// Returns the length of the complete form.
static size_t assert_reads_back(const sil_effect_file *file) {
    size_t length = 0;
    for (int form = SIL_FORM_SHORT; form >= SIL_FORM_COMPLETE; form--) {
        sil_text text;
        sil_effect_file back = {0};
        sil_error error;
        if (!sil_format_effect(file, (sil_effect_form)form, &text, &error) ||
            !sil_parse_effect(text.chars, text.length, "a.json", &back, &error)) {
            fail_msg("%s", error.message);
        }
        assert_string_equal(back.name, file->name);
        assert_int_equal(back.effect.count, file->effect.count);
        for (int i = 0; i < back.effect.count; i++) {
            for (size_t f = 0; f < sil_desc_field_count(); f++) {
                const sil_desc_field *field = sil_desc_field_at(f);
                if (sil_desc_field_differs(field, &back.effect.emitters[i],
                                           &file->effect.emitters[i])) {
                    fail_msg("%s of emitter %d differs after\n%s", field->name, i, text.chars);
                }
            }
        }
        length = text.length;
        sil_free_text(&text);
    }
    return length;
}

static double any_number(test_random *random, const sil_desc_field *field) {
    return random_between(random, fmax(field->min, -3), fmin(field->max, 3));
}

static void scramble_items(test_random *random, const sil_desc_field *field, sil_desc *desc,
                           bool fills) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const int count = layout.capacity == 0 ? 1
                      : fills              ? layout.capacity
                                           : random_int(random, 0, layout.capacity);
    sil_item items[SIL_MOST_ITEMS];
    for (int i = 0; i < count; i++) {
        items[i] = (sil_item){.u = count > 1 ? (float)i / (float)(count - 1) : 0.5F,
                              .ease = random_int(random, 0, SIL_EASE_SMOOTH)};
        for (int number = 0; number < layout.numbers; number++) {
            items[i].value[number] = (float)any_number(random, field);
        }
    }
    sil_set_items(field, desc, items, count);
}

// The result may be invalid.
static void scramble(test_random *random, const sil_desc_field *field, sil_desc *desc, bool fills) {
    void *member = (char *)desc + field->offset;
    const double rate = random_between(random, 1, 9);
    const sil_emission emissions[] = {sil_burst(7), sil_continuous(rate), sil_by_distance(rate, 9)};
    switch (field->type) {
    case SIL_DESC_CHOICE:
        for (int i = 0; field->choices[i] != NULL; i++) {
            *(int *)member = random_int(random, 0, i) == 0 ? i : *(int *)member;
        }
        break;
    case SIL_DESC_EMISSION:
        desc->emission = emissions[random_int(random, 0, 2)];
        break;
    case SIL_DESC_BOOL:
        *(bool *)member = random_int(random, 0, 1) == 1;
        break;
    case SIL_DESC_DOUBLE:
        *(double *)member = random_int(random, 0, 1) == 0 ? 0 : any_number(random, field);
        break;
    case SIL_DESC_UINT32:
        *(uint32_t *)member = (uint32_t)random_int(random, 0, 3);
        break;
    case SIL_DESC_RECT: {
        const float side = (float)random_int(random, 0, 3);
        *(sil_rect *)member = (sil_rect){side, 2 * side, 3 * side, 4096 * side};
        break;
    }
    case SIL_DESC_SPRITE:
    case SIL_DESC_NAME:
        memset(member, 0, sil_text_capacity(field->type));
        snprintf(member, sil_text_capacity(field->type), "%s",
                 (const char *[]){"", "parent", "a \"b\" \xc3\xa9"}[random_int(random, 0, 2)]);
        break;
    default:
        scramble_items(random, field, desc, fills);
    }
}

// A walk through valid effects, on which every field must leave its default at some time.
static void every_field_reads_back(NO_STATE) {
    test_random random = {3};
    const sil_desc plain = sil_default_desc();
    sil_effect_file file = {.name = "walk"};
    sil_desc *const parent = sil_add_emitter(&file.effect, "parent", NULL);
    parent->simulation_space = SIL_SPACE_WORLD;
    parent->collide.enabled = true;
    sil_desc *desc = sil_add_emitter(&file.effect, "", NULL);
    bool has_changed[SIL_NAME_CAPACITY] = {false};
    assert_true(sil_desc_field_count() <= SIL_COUNT_OF(has_changed));
    for (int round = 0; round < 1000; round++) {
        for (size_t f = 0; f < sil_desc_field_count(); f++) {
            const sil_desc before = round % 10 == 0 && f == 0 ? plain : *desc;
            *desc = before;
            // Seldom, or the fields that come early would always shut out their rivals.
            if (random_int(&random, 0, round % 20 < 10 ? 2 : 15) == 0) {
                scramble(&random, sil_desc_field_at(f), desc, false);
            }
            *desc = sil_validate_effect(&file.effect, NULL) ? *desc : before;
        }
        assert_reads_back(&file);
        for (size_t f = 0; f < sil_desc_field_count(); f++) {
            has_changed[f] |= sil_desc_field_differs(sil_desc_field_at(f), desc, &plain);
        }
    }
    for (size_t f = 0; f < sil_desc_field_count(); f++) {
        if (!has_changed[f]) {
            fail_msg("%s was never tried", sil_desc_field_at(f)->name);
        }
    }
}

static void sixteen_full_emitters_are_written_whole(NO_STATE) {
    test_random random = {4};
    sil_effect_file file = {.name = "full"};
    for (int i = 0; i < SIL_MAX_EMITTERS; i++) {
        sil_desc *desc = sil_add_emitter(&file.effect, "", NULL);
        memset(desc->name, 'a' + i, sizeof desc->name - 1);
        memset(desc->sprite, '"', sizeof desc->sprite - 1);
        memset(desc->home.target, 't', sizeof desc->home.target - 1);
        for (size_t f = 0; f < sil_desc_field_count(); f++) {
            if (sil_layout_of(sil_desc_field_at(f)->type).capacity > 0) {
                scramble(&random, sil_desc_field_at(f), desc, true);
            }
        }
    }
    assert_true(assert_reads_back(&file) > 65536);
}

static void a_lone_emitter_keeps_its_name_apart_from_the_effect(NO_STATE) {
    sil_effect_file file = {.name = "effect"};
    sil_add_emitter(&file.effect, "emitter", NULL);
    assert_reads_back(&file);
}

static void the_short_form_has_only_changes_in_the_order_of_the_table(NO_STATE) {
    static const char source[] = "{\"emitters\": [{\"ground\": {\"y\": -2}, \"friction\": 0, "
                                 "\"speed\": 3, \"name\": \"a\"}, "
                                 "{\"follow\": \"a\"}]}";
    sil_effect_file file;
    sil_text text;
    assert_true(sil_parse_effect(source, strlen(source), "x.json", &file, NULL));
    assert_true(sil_format_effect(&file, SIL_FORM_SHORT, &text, NULL));
    assert_string_equal(text.chars, "{\n  \"format\": 1,\n  \"name\": \"x\",\n  \"emitters\": [\n"
                                    "    {\n      \"name\": \"a\",\n      \"speed\": [3, 3],\n"
                                    "      \"ground\": {\"y\": -2}\n    },\n"
                                    "    {\n      \"follow\": \"a\"\n    }\n  ]\n}\n");
    sil_free_text(&text);
}

TEST_MAIN(TEST(every_field_reads_back), TEST(sixteen_full_emitters_are_written_whole),
          TEST(a_lone_emitter_keeps_its_name_apart_from_the_effect),
          TEST(the_short_form_has_only_changes_in_the_order_of_the_table))
