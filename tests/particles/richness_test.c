// The table's word on which sampler each field needs.
#include "particles/desc/desc.h"
#include "support/particles.h"

#include <math.h>

// Sets a field to a value that is not its default. False for a text or the emission.
static bool change(const sil_desc_field *field, sil_desc *desc) {
    void *const member = (char *)desc + field->offset;
    const sil_field_layout layout = sil_layout_of(field->type);
    if (layout.numbers > 0) {
        const sil_item items[] = {{0, {0.25F, 0.75F, 0.5F, 1}, SIL_EASE_LINEAR},
                                  {1, {0.75F, 0.25F, 1, 0.5F}, SIL_EASE_LINEAR}};
        sil_set_items(field, desc, items, layout.capacity > 0 ? 2 : 1);
    } else if (field->type == SIL_DESC_BOOL) {
        *(bool *)member = !*(bool *)member;
    } else if (field->type == SIL_DESC_DOUBLE) {
        *(double *)member += 0.5;
    } else if (field->type == SIL_DESC_UINT32 || field->type == SIL_DESC_CHOICE) {
        *(uint32_t *)member += 1;
    } else {
        return false;
    }
    return true;
}

static sil_desc moving(void) {
    sil_desc desc = sil_default_desc();
    desc.speed = (sil_range){2, 3};
    desc.direction_spread_degrees = 90;
    return desc;
}

static void assert_samplers_agree(const sil_desc *basic, const char *name) {
    sil_desc rich = *basic;
    rich.inherit.amount = true; // At an amount of 1 this changes nothing.
    assert_true(sil_is_rich(&rich));
    const particles a = particles_at(basic, 0.67);
    const particles b = particles_at(&rich, 0.67);
    assert_true(a.count > 0 && a.count == b.count);
    for (int i = 0; i < a.count; i++) {
        const particle p = a.at[i];
        const particle q = b.at[i];
        const float off = fabsf(p.x - q.x) + fabsf(p.y - q.y) + fabsf(p.vx - q.vx) +
                          fabsf(p.vy - q.vy) + fabsf(p.width - q.width) +
                          fabsf(p.height - q.height) + fabsf(p.rotation - q.rotation) +
                          fabsf(p.r - q.r) + fabsf(p.g - q.g) + fabsf(p.b - q.b) + fabsf(p.a - q.a);
        if (!(off < 1e-3F) || p.birth != q.birth || p.frame != q.frame) {
            fail_msg("%s does not make an emitter rich, but the samplers disagree on it", name);
        }
    }
}

static void both_samplers_agree_on_every_field_that_leaves_an_emitter_basic(NO_STATE) {
    int basic = 0;
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        sil_desc desc = moving();
        if (change(field, &desc) && sil_try_validate(&desc, NULL) && !sil_is_rich(&desc)) {
            assert_samplers_agree(&desc, field->name);
            basic++;
        }
    }
    assert_true(basic >= 40);
}

static void a_reset_field_is_at_its_default(NO_STATE) {
    const sil_desc defaults = sil_default_desc();
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        sil_desc desc = defaults;
        assert_true(change(field, &desc) == sil_desc_field_differs(field, &desc, &defaults));
        sil_reset_field(field, &desc);
        assert_false(sil_desc_field_differs(field, &desc, &defaults) || sil_is_rich(&desc));
    }
}

static void assert_within_limits(const sil_desc_field *field, double value) {
    if (value < field->min || value > field->max || (field->excludes_min && value == field->min)) {
        fail_msg("%s is %g", field->name, value);
    }
}

// Validation passes over the fields that are at their default.
static void every_default_is_within_its_limits(NO_STATE) {
    const sil_desc desc = sil_default_desc();
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        const void *const member = (const char *)&desc + field->offset;
        if (field->type == SIL_DESC_DOUBLE || field->type == SIL_DESC_UINT32) {
            assert_within_limits(field, field->type == SIL_DESC_DOUBLE ? *(const double *)member
                                                                       : *(const uint32_t *)member);
        }
        for (int item = 0; item < sil_item_count(field, &desc); item++) {
            for (int number = 0; number < sil_layout_of(field->type).numbers; number++) {
                assert_within_limits(field, (double)sil_get_item(field, &desc, item).value[number]);
            }
        }
    }
}

static void values_that_change_nothing_leave_an_emitter_basic(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.delay_seconds = -0.0;
    desc.noise.strength = desc.radial_acceleration.min = -0.0F;
    desc.size_over_lifetime.keys[1].ease = SIL_EASE_SMOOTH;
    desc.color_over_lifetime = (sil_color_curve){1, {{.u = 0.5F}}};
    assert_false(sil_is_rich(&desc));
    desc.size_over_lifetime.keys[0].ease = SIL_EASE_SMOOTH;
    assert_true(sil_is_rich(&desc));
}

TEST_MAIN(TEST(both_samplers_agree_on_every_field_that_leaves_an_emitter_basic),
          TEST(a_reset_field_is_at_its_default), TEST(every_default_is_within_its_limits),
          TEST(values_that_change_nothing_leave_an_emitter_basic))
