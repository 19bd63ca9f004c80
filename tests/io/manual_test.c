// The manual's tables of keys are the tables of the source, printed.
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "io/json/effect_write.h"
#include "io/json/scene_json.h"
#include "io/json/world_json.h"
#include "io/text_file.h"
#include "scene/scene_table.h"
#include "scratch.h"
#include "world/thing.h"

static bool is_in_the_manual(const char *table) {
    sil_text manual;
    assert_true(sil_read_text_file(SOURCE_DIR "/docs/files.md", 1 << 20, &manual, NULL));
    const bool is_there = strstr(manual.chars, table) != NULL;
    sil_free_text(&manual);
    if (!is_there) {
        printf("docs/files.md should have this table:\n%s", table);
    }
    return is_there;
}

static void print_allowed(FILE *out, const sil_desc_field *field) {
    static const char *const forms[] = {[SIL_DESC_EMISSION] = "emission",
                                        [SIL_DESC_BOOL] = "true, false",
                                        [SIL_DESC_FLOAT] = "number",
                                        [SIL_DESC_DOUBLE] = "number",
                                        [SIL_DESC_UINT32] = "whole",
                                        [SIL_DESC_RANGE] = "range",
                                        [SIL_DESC_VEC2] = "vector",
                                        [SIL_DESC_VEC2_CURVE] = "sizes",
                                        [SIL_DESC_NAME] = "string",
                                        [SIL_DESC_COLOR] = "colour",
                                        [SIL_DESC_FLOAT_CURVE] = "factors",
                                        [SIL_DESC_PALETTE] = "list of colours",
                                        [SIL_DESC_POINTS] = "list of vectors",
                                        [SIL_DESC_SPRITE] = "string",
                                        [SIL_DESC_RECT] = "rectangle",
                                        [SIL_DESC_COLOR_CURVE] = "colours"};
    if (field->type == SIL_DESC_CHOICE) {
        fprintf(out, "%s", sil_list_names(field->choices).text);
        return;
    }
    fputs(forms[field->type], out);
    if (field->max > field->min) {
        fprintf(out, ", %s%s to %s", field->excludes_min ? "above " : "",
                sil_double_text(field->min).text, sil_double_text(field->max).text);
    }
    if (field->unit[0] != '\0') {
        fprintf(out, " %s", field->unit);
    }
}

static void print_row(FILE *out, const sil_desc_field *field) {
    const sil_desc defaults = sil_default_desc();
    fprintf(out, "| `%s` | ", field->name);
    print_allowed(out, field);
    sil_text value;
    assert_true(sil_print_json(sil_desc_field_to_json(&defaults, field), &value, NULL));
    fprintf(out, " | `%s` | %s |\n", value.chars, field->help);
    sil_free_text(&value);
}

static void the_manual_lists_every_field_as_it_is(NO_STATE) {
    static char table[32768];
    FILE *const out = fmemopen(table, sizeof table, "w");
    fputs("|---|---|---|---|\n", out);
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        print_row(out, sil_desc_field_at(i));
    }
    fputs("\n", out);
    fclose(out);

    assert_true(is_in_the_manual(table));
}

static void print_limits(FILE *out, const sil_setting *row) {
    static const char *const forms[] = {[SIL_SETTING_CUSTOM] = "",
                                        [SIL_SETTING_TEXT] = "string",
                                        [SIL_SETTING_BOOL] = "true, false",
                                        [SIL_SETTING_SEED] = "seed",
                                        [SIL_SETTING_INT32] = "whole",
                                        [SIL_SETTING_UINT32] = "whole",
                                        [SIL_SETTING_TICK] = "tick",
                                        [SIL_SETTING_INDEX] = "name",
                                        [SIL_SETTING_FLOAT] = "number",
                                        [SIL_SETTING_DOUBLE] = "number",
                                        [SIL_SETTING_FLOAT_PAIR] = "`[x, y]`",
                                        [SIL_SETTING_DOUBLE_PAIR] = "`[x, z]`"};
    if (row->type == SIL_SETTING_CHOICE) {
        fputs(sil_list_names(row->choices).text, out);
        return;
    }
    fputs(forms[row->type], out);
    if (row->type >= SIL_SETTING_INT32 && row->type != SIL_SETTING_INDEX && row->max < DBL_MAX) {
        fprintf(out, ", %s to %s", sil_double_text(row->min).text, sil_double_text(row->max).text);
    } else if (row->type >= SIL_SETTING_FLOAT && row->min > -DBL_MAX) {
        fprintf(out, ", at least %s", sil_double_text(row->min).text);
    }
    if (row->unit != NULL) {
        fprintf(out, ", in %s", row->unit);
    }
}

// A setting with no default of its own says in its help what stands in for it.
static bool has_default(const sil_setting *row, const void *defaults) {
    return sil_count_numbers(row) > 0 && strstr(row->help, "`amount`") == NULL &&
           strstr(row->help, "By default") == NULL && strstr(row->help, "Without it") == NULL &&
           strcmp(row->name, "rate") != 0 &&
           (row->type != SIL_SETTING_TICK || sil_get_number(row, defaults, 0) > 0);
}

// NOLINTNEXTLINE(misc-no-recursion): a group is a table inside a table.
static void print_settings(FILE *out, const sil_table *table, const void *defaults) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == SIL_SETTING_GROUP) {
            print_settings(out, row->group, (const char *)defaults + row->offset);
        } else if (row->written != SIL_WRITTEN_NEVER) {
            fprintf(out, "| `%s` | ", row->name);
            print_limits(out, row);
            fputs(" | ", out);
            if (has_default(row, defaults) && row->type == SIL_SETTING_DOUBLE) {
                // Rounded, since the default rates are computed from the humidity.
                fprintf(out, "`%.15g`", sil_get_number(row, defaults, 0));
            } else if (has_default(row, defaults)) {
                sil_text value;
                assert_true(sil_print_json(sil_setting_to_json(row, defaults), &value, NULL));
                fprintf(out, "`%s`", value.chars);
                sil_free_text(&value);
            }
            fprintf(out, " | %s |\n", row->help);
        }
    }
}

static void the_manual_lists_every_setting_of_a_scene_as_it_is(NO_STATE) {
    const sil_scene_def scene = sil_default_scene_def();
    const sil_scene_system_def system = sil_default_scene_system_def();
    sil_scheduled_deposit deposit;
    sil_set_defaults(&sil_deposit_table, &deposit);
    const sil_thing thing = sil_default_thing(SIL_THING_RECT);
    const struct {
        const char *place;
        const sil_table *table;
        const void *defaults;
    } parts[] = {
        {"a scene", &sil_notes_table, &(sil_scene_notes){.name = ""}},
        {"`field`", &sil_field_table, &scene.field},
        {"each of `species`", &sil_species_table, &(sil_species){.name = ""}},
        {"each of `reactions`", &sil_reaction_table, &(sil_reaction){.rate = 0}},
        {"`edges`", &sil_edges_table, &scene.field.edges},
        {"each of `sources`", &sil_source_table, &(sil_field_source){0}},
        {"each of `probes`", &sil_probe_table, &(sil_probe){.name = ""}},
        {"each of `deposits`", &sil_deposit_table, &deposit},
        {"`agents`", &sil_agents_table, &scene.agents},
        {"`flow`", &sil_flow_table, &scene.field.flow},
        {"`world`", &sil_world_table, &thing},
        {"a thing's shape, look and path", &sil_thing_lists_table, &thing},
        {"a thing", &sil_thing_table, &thing},
        {"each of `systems`", &sil_system_table, &system},
    };
    bool are_there = true;
    for (size_t i = 0; i < SIL_COUNT_OF(parts); i++) {
        static char table[8192];
        FILE *const out = fmemopen(table, sizeof table, "w");
        fprintf(out, "| key in %s | allowed | default | meaning |\n|---|---|---|---|\n",
                parts[i].place);
        print_settings(out, parts[i].table, parts[i].defaults);
        fputs("\n", out);
        fclose(out);
        are_there &= is_in_the_manual(table);
    }
    assert_true(are_there);
}

TEST_MAIN(TEST(the_manual_lists_every_field_as_it_is),
          TEST(the_manual_lists_every_setting_of_a_scene_as_it_is))
