// The manual's table of descriptor fields is the field table, printed.
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "io/json/effect_write.h"
#include "io/suggest.h"
#include "io/text_file.h"
#include "scratch.h"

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
    sil_text_builder builder = {0};
    sil_text value;
    sil_write_field_value(&builder, &defaults, field);
    assert_true(sil_finish_text(&builder, &value));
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

    sil_text manual;
    assert_true(sil_read_text_file(SOURCE_DIR "/docs/files.md", 1 << 20, &manual, NULL));
    const bool is_there = strstr(manual.chars, table) != NULL;
    sil_free_text(&manual);
    if (!is_there) {
        printf("The table of fields in docs/files.md should be:\n%s", table);
    }
    assert_true(is_there);
}

TEST_MAIN(TEST(the_manual_lists_every_field_as_it_is))
