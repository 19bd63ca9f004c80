#include "io/json/json_write.h"
#include "scratch.h"

static void assert_prints(cJSON *tree, const char *expected) {
    sil_text text;
    assert_true(sil_print_json(tree, &text, NULL));
    assert_string_equal(text.chars, expected);
    sil_free_text(&text);
}

static void members_stand_on_the_lines_that_were_asked_for(NO_STATE) {
    cJSON *const root = sil_json_new_object(SIL_JSON_MANY_LINES);
    sil_json_add_beside(root, "a\"", sil_json_new_string("\\\n"));
    sil_json_add_beside(root, "b", sil_json_new_floats((const float[]){0.1F, 100}, 2));
    sil_json_add(root, "empty", sil_json_new_object(SIL_JSON_MANY_LINES));
    cJSON *const wall = sil_json_add(root, "wall", sil_json_new_object(SIL_JSON_ONE_LINE));
    cJSON *const rows = sil_json_add(wall, "mask", sil_json_new_array(SIL_JSON_MANY_LINES));
    sil_json_add(rows, NULL, sil_json_new_bool(true));
    sil_json_add(rows, NULL, sil_json_new_whole(-7));
    assert_prints(root, "{\n"
                        "  \"a\\\"\": \"\\\\\\n\", \"b\": [0.1, 100],\n"
                        "  \"empty\": {},\n"
                        "  \"wall\": {\"mask\": [\n"
                        "    true,\n"
                        "    -7\n"
                        "  ]}\n"
                        "}\n");
}

static void a_seed_is_quoted_only_where_a_number_would_round_it(NO_STATE) {
    assert_prints(sil_json_new_uint64(UINT64_C(9007199254740992)), "9007199254740992");
    assert_prints(sil_json_new_uint64(UINT64_C(9007199254740993)), "\"9007199254740993\"");
}

static void a_value_that_could_not_be_made_fails_the_printing(NO_STATE) {
    cJSON *const root = sil_json_new_object(SIL_JSON_MANY_LINES);
    cJSON *const list = sil_json_add(root, "list", sil_json_new_array(SIL_JSON_ONE_LINE));
    cJSON *const lost = sil_json_add(list, NULL, NULL);
    assert_null(sil_json_add(lost, "key", sil_json_new_whole(1)));
    sil_text text;
    sil_error error;
    assert_false(sil_print_json(root, &text, &error));
    assert_int_equal(error.code, SIL_ERROR_MEMORY);
    assert_null(text.chars);
    assert_false(sil_print_json(NULL, &text, NULL));
}

TEST_MAIN(TEST(members_stand_on_the_lines_that_were_asked_for),
          TEST(a_seed_is_quoted_only_where_a_number_would_round_it),
          TEST(a_value_that_could_not_be_made_fails_the_printing))
