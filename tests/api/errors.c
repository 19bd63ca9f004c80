#include "api.h"

static sil_effect effect;

void use_errors(void) {
    sil_error error;
    CHECK(sil_add_emitter(&effect, "flame", &error) != NULL);
    sil_add_emitter(&effect, "smoke", &error)->noise.strength = -1;
    CHECK(!sil_validate_effect(&effect, &error) && error.code == SIL_ERROR_INVALID);
    CHECK(error.system == -1 && error.emitter == 1 && strcmp(error.field, "noise.strength") == 0);
    CHECK(sizeof error.field == SIL_ERROR_FIELD_CAPACITY);

    sil_desc desc = bullet();
    CHECK(sil_validation_error(&desc).code == SIL_ERROR_NONE);
    desc.emission = sil_continuous(2e7);
    error = sil_validation_error(&desc);
    CHECK(error.code == SIL_ERROR_TOO_LARGE && error.emitter == 0);
    CHECK(sil_find_desc_field(error.field) == sil_find_desc_field("emission"));
}
