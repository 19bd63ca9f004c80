// Both solvers against results computed with FiPy, and those published with the Viveiro model.
#include <stdio.h>

#include <cJSON.h>

#include "field/solvers.h"

static const char fipy_path[] = REFERENCE_DATA_DIR "/fipy-cases.json";
static const char viveiro_path[] = REFERENCE_DATA_DIR "/viveiro-cases.json";

// NULL where the file is absent.
static const char *text_of(const char *path) {
    static char text[1 << 20];
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static double number_of(const cJSON *object, const char *key) {
    const cJSON *const item = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_true(cJSON_IsNumber(item));
    return cJSON_GetNumberValue(item);
}

static void read_numbers(const cJSON *object, const char *key, double *values, size_t count) {
    const cJSON *const array = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_true(count <= MOST_CELLS);
    assert_int_equal(cJSON_GetArraySize(array), count);
    const cJSON *item;
    cJSON_ArrayForEach(item, array) {
        *values++ = cJSON_GetNumberValue(item);
    }
}

static void check_case(const cJSON *json) {
    double initial[MOST_CELLS];
    double expected[MOST_CELLS];
    double wind[2] = {0};
    sil_field_def def =
        still_def((int)number_of(json, "width"), (int)number_of(json, "height"), initial);
    read_numbers(json, "initial", initial, cell_count(&def));
    read_numbers(json, "expected", expected, cell_count(&def));
    read_numbers(json, "wind", wind, 2);
    def.spacing = number_of(json, "spacing");
    def.tick_duration = number_of(json, "tick_duration");
    def.climate = (sil_climate){.diffusion = number_of(json, "diffusion"),
                                .decay = number_of(json, "decay"),
                                .wind_x = wind[0],
                                .wind_z = wind[1]};
    assert_solvers_give(&def, (int)number_of(json, "ticks"), expected);
}

static void check_file(const char *path, int least_cases) {
    cJSON *const cases = cJSON_Parse(text_of(path));
    assert_true(cJSON_GetArraySize(cases) >= least_cases);
    const cJSON *json;
    cJSON_ArrayForEach(json, cases) {
        check_case(json);
    }
    cJSON_Delete(cases);
}

static void both_solvers_match_fipy(NO_STATE) {
    check_file(fipy_path, 6);
}

static void both_solvers_match_viveiro(NO_STATE) {
    check_file(viveiro_path, 7);
}

int main(void) {
    if (text_of(fipy_path) == NULL || text_of(viveiro_path) == NULL) {
        printf("Skipped: %s or %s is absent.\n", fipy_path, viveiro_path);
        return 77;
    }
    const struct CMUnitTest tests[] = {TEST(both_solvers_match_fipy),
                                       TEST(both_solvers_match_viveiro)};
    set_flush_to_zero(flush_to_zero_is_asked_for());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
