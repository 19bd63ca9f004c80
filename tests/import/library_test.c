// The importer as the other parts call it: error codes, the table's lists and the input files.
#include <string.h>

#include "import/import.h"
#include "io/inputs.h"
#include "support/support.h"

#define PEX(settings)                                                                              \
    "<particleEmitterConfig><maxParticles value='9'/><particleLifeSpan value='1'/>" settings       \
    "</particleEmitterConfig>"

static void put(const char *path, const char *text) {
    assert_true(sil_write_file(path, (const uint8_t *)text, strlen(text), NULL));
}

static void put_png(const char *path, int width) {
    static const sil_rgba8 pixels[SIL_SDL_MAX_IMAGE_SIDE + 1];
    sil_sdl_png png;
    assert_true(sil_sdl_encode_png(&(sil_image){width, 1, pixels}, &png, NULL));
    assert_true(sil_write_file(path, png.bytes, png.size, NULL));
    sil_sdl_free_png(&png);
}

static sil_error failure_of(const char *text) {
    put("library_test.pex", text);
    const sil_import_options options = sil_default_import_options();
    sil_error error;
    assert_null(sil_import_file("library_test.pex", &options, &error));
    assert_null(sil_import_file("library_test.pex", &options, NULL));
    return error;
}

static void a_failure_has_its_code(NO_STATE) {
    assert_int_equal(failure_of("{}").code, SIL_ERROR_INVALID);
    assert_int_equal(failure_of("<plist>").code, SIL_ERROR_INVALID);
    put_png("library_test.png", SIL_SDL_MAX_IMAGE_SIDE + 1);
    assert_int_equal(failure_of(PEX("<texture name='library_test.png'/>")).code,
                     SIL_ERROR_TOO_LARGE);
}

static void a_file_cannot_choose_the_code_by_what_a_message_quotes(NO_STATE) {
    assert_int_equal(failure_of(PEX("<speed value='not enough memory'/>")).code, SIL_ERROR_INVALID);
}

static void an_invalid_result_blames_its_emitter_and_field(NO_STATE) {
    const sil_error error = failure_of(PEX("<startColorVariance red='1e9'/>"));
    assert_contains(error.message, "once converted");
    assert_int_equal(error.emitter, 0);
    assert_contains(error.field, "color_at_birth");
}

static void the_browser_gets_each_extension_once(NO_STATE) {
    const sil_format_list list = sil_list_import_extensions(".json");
    assert_contains(list.text, ".json .plist .pex");
    assert_null(strstr(list.text + 1, ".json"));
}

static void the_inputs_of_a_scene_include_a_foreign_effects_texture(NO_STATE) {
    put("library_test.pex", PEX("<texture name='library_test.png'/>"));
    put_png("library_test.png", 2);
    put("library_test.json", "{\"systems\": [{\"effect\": \"library_test.pex\"}]}");
    put("library_test.csv", "unrelated");
    sil_load_options options = sil_default_load_options();
    options.convert = sil_convert_foreign_quietly;
    sil_scene_file scene;
    assert_true(sil_load_scene_with("library_test.json", &options, &scene, NULL));
    sil_inputs inputs = {0};
    sil_add_source_inputs(&inputs, "library_test.json", scene.effects, scene.def.system_count);
    assert_false(sil_check_not_input(&inputs, "library_test.json", NULL));
    assert_false(sil_check_not_input(&inputs, "library_test.pex", NULL));
    assert_false(sil_check_not_input(&inputs, "library_test.png", NULL));
    assert_true(sil_check_not_input(&inputs, "library_test.csv", NULL));
    sil_free_inputs(&inputs);
    sil_free_scene_file(&scene);
}

TEST_MAIN(TEST(a_failure_has_its_code),
          TEST(a_file_cannot_choose_the_code_by_what_a_message_quotes),
          TEST(an_invalid_result_blames_its_emitter_and_field),
          TEST(the_browser_gets_each_extension_once),
          TEST(the_inputs_of_a_scene_include_a_foreign_effects_texture))
