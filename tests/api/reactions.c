// A program against the API of species and reactions.
#include "alone.h"

// a + b -> c, from 1 of each of the first two, leaves a = 1 / (1 + t).
int main(void) {
    sil_error error;
    sil_field_def def = sil_default_field_def();
    def.width = 5;
    def.height = 1;
    def.climate = (sil_climate){.diffusion = 0.1};
    def.keeps_ledger = true;
    sil_field *field = sil_create_field(&def, &error);
    const sil_species species[] = {sil_default_species(0), sil_default_species(1),
                                   sil_default_species(2)};
    const sil_reaction reaction = {.from = {1, 1}, .to = {0, 0, 1}, .rate = 1};
    CHECK(field != NULL && sil_field_set_chemistry(field, species, 3, &reaction, 1, &error));
    const sil_field_def now = sil_field_get_def(field);
    size_t c = 0;
    CHECK(sil_field_get_species_count(field) == 3 && sil_find_species(&now, "c", &c, &error) &&
          c == 2);
    const sil_region all = {SIL_REGION_RECT, -9, -9, 9, 9, 0};
    CHECK(sil_field_paint_species(field, 0, &all, SIL_PAINT_HOLD, 1, &error));
    CHECK(sil_field_paint_species(field, 1, &all, SIL_PAINT_HOLD, 1, &error));
    sil_field_step(field);
    CHECK(!sil_field_has_stopped(field, &error));
    const double made = sil_field_get_species_cells(field, c)[0];
    CHECK(made > 0.4999 && made < 0.5001 &&
          NEAR(sil_field_read_species(field, c, 0, 0).value, made));
    CHECK(NEAR(sil_field_get_species_ledger(field, c).reacted, 5 * made));
    CHECK(sil_field_deposit_species(field, c, 0, 0, 1) == 1);
    CHECK(NEAR(sil_field_get_species_mass(field, c), 5 * made + 1));
    sil_destroy_field(field);
    return EXIT_SUCCESS;
}
